#include "sim/cpu/cpu_device.h"
#include "sim/probe/run.h"
#include "tests/support/checks.h"
#include "tests/support/kernel_cases.h"

#include <hwy/targets.h>

class CpuKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void matchTheReference_data()
    {
        QTest::addColumn<qint64>("target");
        const std::int64_t supported = hwy::SupportedTargets() & HWY_TARGETS;
        for (int bit = 0; bit < 63; ++bit) {
            if (const std::int64_t target = supported & std::int64_t{1} << bit; target != 0) {
                QTest::newRow(hwy::TargetName(target)) << qint64{target};
            }
        }
    }

    /// On every instruction set that this processor has.
    void matchTheReference()
    {
        QFETCH(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        const auto device = sim::cpu::openCpu(3);
        for (const auto& cases : {testing::gemvCases(), testing::attentionCases()}) {
            for (const sim::Case& each : cases) {
                QVERIFY2(testing::checkCase(*device, each) < 1e-4, testing::describe(each).c_str());
            }
        }
    }

    void theLargestCodesDoNotOverflow_data() { matchTheReference_data(); }

    void theLargestCodesDoNotOverflow()
    {
        QFETCH(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        for (const auto& [precision, code] : {std::pair(sim::Precision::Int4, 7), {sim::Precision::Int8, 127}}) {
            for (const float input : {1.F, -1.F}) {
                const sim::Case each{.precision = precision, .batch = 5, .rows = 16, .cols = 256};
                sim::GemvProblem problem = makeGemvProblem(each, true);
                std::ranges::fill(problem.codes, static_cast<std::int8_t>(code));
                std::ranges::fill(problem.scales, sim::toHalf(1));
                std::ranges::fill(problem.activations, sim::toHalf(input));
                std::ranges::fill(problem.expected, 256.0 * code * input);
                QVERIFY(checkedError(*sim::cpu::openCpu(1)->load(&problem, 1), each, problem.expected) < 1e-6);
            }
        }
    }

    void footprintComesFromTheSystem()
    {
        const sim::Request request{.shape = {.rows = 2048, .cols = 4096},
                                   .precisions = {sim::Precision::Fp16, sim::Precision::Int4},
                                   .batches = {1}};
        std::vector<double> progress;
        const sim::Report report =
            runRequest(*sim::cpu::openCpu(0), request, [&](double done) { progress.push_back(done); });
        QCOMPARE(report.results[0].bytesRead, 2048.0 * 4096 * 2);
        QCOMPARE(report.results[1].bytesRead, 2048.0 * 4096 / 2 + 2048 * 32 * 2);
        for (const sim::Measurement& each : report.results) {
            VERIFY_NEAR(each.footprint, each.bytesRead, 0.05);
            QCOMPARE(each.predicted, each.bytesRead);
        }
        QVERIFY(std::ranges::is_sorted(progress) && progress.back() == 1);
    }
};

QTEST_APPLESS_MAIN(CpuKernelsTest)
#include "cpu_kernels_test.moc"
