#include "sim/measure/experiment.h"
#include "sim/measure/finding.h"
#include "sim/measure/local_gpu.h"
#include "sim/memory.h"
#include "tests/support/checks.h"

#include <nlohmann/json.hpp>

using sim::Experiment;
using testing::scenarioWith;
using enum sim::Precision;

namespace {

/// Against a ceiling of 100 MB/s.
sim::Measurement made(sim::Case measured, double megabytes, double seconds, double footprintMib = 0)
{
    measured.rows = measured.cols = measured.kernel == &sim::kGemv ? 128 : 0;
    return {.measured = measured,
            .bytesRead = megabytes * 1e6,
            .footprint = footprintMib * sim::kMib,
            .seconds = seconds,
            .ceiling = 100e6,
            .quantizationError = measured.precision == Fp16 ? 0 : 0.09};
}

sim::Case cache(sim::Count block)
{
    return {.kernel = &sim::kPagedKv, .heads = 8, .kvHeads = 2, .headSize = 64, .seq = 99, .block = block};
}

QString findingOf(std::vector<sim::Measurement> results, bool onGpu = false)
{
    return QString::fromStdString(sim::finding({.onGpu = onGpu, .results = std::move(results)}));
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void experimentsTakeTheLayerAsOneGpuHoldsIt()
    {
        const sim::Scenario scenario = scenarioWith("model=Llama-2-70B tp=4 seq=1000 batch=3");
        const sim::Case matrix = sim::planExperiment(Experiment::WeightPrecision, scenario).request.shape;
        QCOMPARE(sim::describeShape(matrix), "7,168 × 8,192");
        const sim::Case layer = sim::planExperiment(Experiment::KvPrecision, scenario).request.cases().front();
        QCOMPARE(sim::describeShape(layer), "16 heads over 2 KV heads of size 128; 3 sequences of 1,000 tokens");
        QCOMPARE(sim::predictedBytes(layer), 3.0 * 1024 * 2 * 2 * 128 * 2);
    }

    void aSettingThatIsNotCoveredIsNamed()
    {
        const auto refusal = [](Experiment experiment, const QString& settings) {
            return testing::refusal([&] { sim::planExperiment(experiment, scenarioWith(settings)); });
        };
        VERIFY_CONTAINS(refusal(Experiment::Batch, "weights=nvfp4"), "NVFP4 weights");
        VERIFY_CONTAINS(refusal(Experiment::Paging, "kv=fp32"), "a KV cache in FP32");
        VERIFY_CONTAINS(refusal(Experiment::KvPrecision, "block=20"), "a block of 20 tokens");
        VERIFY_CONTAINS(refusal(Experiment::WeightPrecision, "tp=3"), "cannot run at TP 3");
    }

    void aReportIsKnownAsTheExperimentThatMadeIt()
    {
        for (const sim::ExperimentInfo& each : sim::kExperiments) {
            sim::Report report;
            for (const sim::Case& measured : sim::planExperiment(each.experiment, {}).request.cases()) {
                report.results.push_back({.measured = measured});
            }
            QCOMPARE(sim::experimentIn(report), each.experiment);
        }
    }

    void findingsFollowTheResults()
    {
        const sim::Measurement wide = made({}, 100, 1);
        VERIFY_CONTAINS(findingOf({wide, made({.precision = Int4}, 25, 0.25)}),
                        "INT4 reads 25% of FP16's bytes and is 4.0 times as fast, for 9% of rounding error; memory is");
        VERIFY_CONTAINS(findingOf({wide, made({.precision = Int4}, 25, 1.25)}), "takes 25% longer");
        const std::vector batches{wide, made({.batch = 4}, 100, 1.1), made({.batch = 16}, 100, 4)};
        VERIFY_CONTAINS(findingOf(batches), "Batch 4 does 4 times the work of batch 1 and takes 10% longer");
        VERIFY_CONTAINS(findingOf(batches),
                        "at 25% of the read ceiling, this CPU has turned compute-bound, which a GPU");
        QVERIFY(!findingOf(batches, true).contains("CPU"));
        VERIFY_CONTAINS(
            findingOf({made(cache(0), 52.4288, 1, 100), made(cache(16), 52.4288, 1.01, 51)}),
            "hold 50.0 MiB of tokens, the contiguous cache reserves 100 MiB; the paged one reserves 51.0 MiB");
        VERIFY_CONTAINS(findingOf({made(cache(8), 52.4288, 1, 51), made(cache(256), 52.4288, 1, 62.5)}),
                        "blocks of 8 leaves 2% of its memory empty; in blocks of 256, it leaves 20%");
    }

    void aBusyCpuIsNotCalledComputeBound()
    {
        sim::Measurement narrow = made({.precision = Int4}, 25, 1);
        VERIFY_CONTAINS(findingOf({made({}, 100, 1), narrow}), "compute-bound");
        VERIFY_CONTAINS(findingOf({made({}, 100, 2.5), narrow}), "either arithmetic or other programs");
        narrow.spread = 0.35;
        const QString unsteady = findingOf({made({}, 100, 1), narrow});
        QVERIFY(!unsteady.contains("compute-bound") && unsteady.endsWith("when the machine is idle."));
    }

    void aReportReadsBackWhole()
    {
        const sim::Report report{"A \"card\"", true, {made(cache(0), 1, 2, 3), made(cache(16), 4, 5, 6)}, {"A note"}};
        const std::string text = sim::toJson(report).dump();
        QCOMPARE(sim::toJson(sim::parseReport(text)).dump(), text);
        for (std::size_t cut = 0; cut < text.size(); cut += 7) {
            QVERIFY(!testing::refusal([&] { sim::parseReport(text.substr(0, cut)); }).isEmpty());
        }
    }

    void aResultThatFailedItsCheckIsRefused()
    {
        sim::Report report{"CPU", false, {made({}, 1, 1)}};
        report.results[0].relativeError = 0.01;
        VERIFY_CONTAINS(testing::refusal([&] { sim::parseReport(sim::toJson(report).dump()); }), "failed its check");
    }

    void aLocalGpuGetsItsDatasheetPeak()
    {
        // Multiprocessors, boost clocks and peaks from NVIDIA's architecture white papers.
        const auto peak = [](const char* name, double capability, sim::Count multiprocessors, double gigahertz) {
            return sim::simulatedGpu({0, name, 1e10, 1e12, capability, multiprocessors, gigahertz * 1e9}).fp16Flops /
                   1e12;
        };
        VERIFY_NEAR(peak("Tesla T4", 7.5, 40, 1.59), 65, 0.02);
        VERIFY_NEAR(peak("NVIDIA A100", 8.0, 108, 1.41), 312, 0.02);
        VERIFY_NEAR(peak("NVIDIA GeForce RTX 4090", 8.9, 128, 2.52), 165.2, 0.02);
        VERIFY_NEAR(peak("NVIDIA H100", 9.0, 132, 1.83), 989.4, 0.02);
        QCOMPARE(sim::visibleMemory(sim::simulatedGpu({.memory = 8e9})), 8e9);
    }
};

QTEST_APPLESS_MAIN(MeasureTest)
#include "measure_test.moc"
