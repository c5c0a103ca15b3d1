#include "cuda/cuda_device.h"
#include "sim/probe/run.h"
#include "tests/support/kernel_cases.h"
#include "tests/support/programs.h"

using enum sim::Precision;

namespace {

testing::Finished probe(const QString& fault)
{
    const auto setting = testing::withVariable("HEADROOM_EMULATED_FAULT", fault);
    return testing::runProgram(HEADROOM_EMULATED_BIN "/headroom-probe-cuda",
                               "gemv --weights fp16 --rows 80 --cols 512 --batch 8");
}

} // namespace

/// The CUDA kernels' own source and their real launcher, run on the CPU under AddressSanitizer.
class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void matchTheReference()
    {
        cuda::CudaDevice device(0);
        for (const auto& cases : {testing::gemvCases(), testing::attentionCases()}) {
            for (const sim::Case& each : cases) {
                QVERIFY2(testing::checkCase(device, each) < 1e-3, testing::describe(each).c_str());
            }
        }
    }

    void everyGemvLaunchChoiceIsRight()
    {
        cuda::Context context(0);
        for (const auto& [precision, mostTiles] : {std::pair{Fp16, 2}, {Int8, 2}, {Int4, 4}}) {
            sim::Case each{.precision = precision, .batch = 11, .rows = 70, .cols = 600};
            const sim::GemvProblem problem = sim::makeGemvProblem(each, false);
            const auto workload = cuda::makeWorkload(context, problem, 1);
            for (int choice = 0; 1 << choice / 4 <= mostTiles; ++choice) {
                each.batch = choice % 2 == 0 ? 3 : 11;
                workload->tune({.tiles = 1 << choice / 4, .warps = choice / 2 % 2 == 0 ? 1 : 3});
                QVERIFY(sim::checkedError(*workload, each, problem.expected) < 1e-5);
            }
        }
    }

    void theCheckCatchesAPlantedIndexingFault()
    {
        QCOMPARE(probe("").status, 0);
        const testing::Finished run = probe("bad-index");
        VERIFY_CONTAINS(run.err, "AddressSanitizer");
        QVERIFY(run.status != 0 && run.out.isEmpty());
    }

    void theCheckCatchesAMissingBarrier()
    {
        const testing::Finished run = probe("no-barrier");
        VERIFY_CONTAINS(run.err, "gave a wrong result");
        QVERIFY(run.status == 1 && run.out.isEmpty());
    }

    void theCheckCatchesAKernelThatDoesNotWaitForTheLast()
    {
        const testing::Finished run = probe("no-wait");
        VERIFY_CONTAINS(run.err, "did not wait");
        QVERIFY(run.status != 0 && run.out.isEmpty());
    }

    /// From one split to more than the merge's teams load at once, at a head size that leaves a team part-filled.
    void everySplitLengthIsRight()
    {
        cuda::Context context(0);
        const sim::Case each{.kernel = &sim::kPagedKv,
                             .precision = Int8,
                             .batch = 2,
                             .heads = 2,
                             .kvHeads = 1,
                             .headSize = 240,
                             .seq = 900,
                             .lengths = sim::Lengths::Mixed,
                             .block = 16};
        const sim::AttentionProblem problem = sim::makeAttentionProblem(each);
        const auto workload = cuda::makeWorkload(context, problem, 1);
        for (const int tokens : {16, 80, 1024}) {
            workload->tune({.splitTokens = tokens});
            QVERIFY(sim::checkedError(*workload, each, problem.expected) < 1e-3);
        }
    }

    void eachFaultHasItsOwnMessage_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("no-gpu") << 3 << "finds no GPU";
        QTest::newRow("old-driver") << 3 << "driver is too old: it supports CUDA 11.4";
        QTest::newRow("old-card") << 3 << "compute capability 6.0, and the kernels need 7.5";
        QTest::newRow("full") << 1 << "memory is full";
        QTest::newRow("kernel-error") << 1 << "reported an error";
    }

    void eachFaultHasItsOwnMessage()
    {
        QFETCH(QString, message);
        const testing::Finished run = probe(QTest::currentDataTag());
        VERIFY_CONTAINS(run.err, message);
        QTEST(run.status, "status");
    }

    void theGpuBenchmarkWritesResultsThatOpen()
    {
        const testing::Folder folder;
        const testing::Finished run = testing::runProgram(
            HEADROOM_EMULATED_BIN "/headroom-gpu-bench",
            QString(R"(bench --shrink 200 --tiles 2 --warps 2 --split-tokens 16 --folder "%1")").arg(folder.path()));
        QVERIFY2(run.status == 0, qPrintable(run.err));
        VERIFY_CONTAINS(run.out, "times the speed of cuBLAS");
        QCOMPARE(sim::parseReport(testing::readFile(folder.filePath("gemv.json")).toStdString()).results.size(), 24U);
        QCOMPARE(sim::parseReport(testing::readFile(folder.filePath("paged-kv.json")).toStdString()).results.size(),
                 12U);
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
