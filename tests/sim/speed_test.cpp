#include "sim/limits.h"
#include "sim/memory.h"
#include "sim/speed.h"
#include "sim/speed_schedule.h"
#include "sim/sweep.h"
#include "tests/fit/benchmarks.h"
#include "tests/support/checks.h"

using testing::scenarioWith;

namespace {

/// Datasheet peaks and no overheads, so that a step can be worked by hand.
constexpr sim::SpeedConstants kIdeal{1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};

// Llama-2-7B has 6,738,415,616 parameters; a step reads all but the 32,000 × 4,096 of its embedding.
constexpr double kLlamaParameters = 6'607'343'616;
constexpr double kLlamaKvBytes = 524'288;
constexpr double kA100Bandwidth = 2039e9;

sim::Scenario llama(const QString& settings = {})
{
    return scenarioWith("model=Llama-2-7B gpu=a100-80gb " + settings);
}

/// Seeded scenarios over every slider, load and engine, with a TP degree that the model allows.
std::vector<sim::Scenario> randomScenarios()
{
    std::mt19937 random(4);
    std::vector<sim::Scenario> scenarios;
    while (scenarios.size() < 3000) {
        sim::Scenario scenario = testing::randomScenario(random);
        scenario.requests = 1 + static_cast<sim::Count>(random() % 5000);
        if (!sim::tpProblem(scenario)) {
            scenarios.push_back(std::move(scenario));
        }
    }
    return scenarios;
}

QByteArray described(const sim::Scenario& scenario)
{
    std::string text;
    for (const sim::Field& field : sim::fields()) {
        text += field.key + "=" + field.stored(scenario) + " ";
    }
    return QByteArray::fromStdString(text);
}

bool positiveAndFinite(const sim::Speed& speed)
{
    return std::ranges::all_of(std::array{speed.firstTokenSeconds, speed.tokenSeconds, speed.tokensPerSecond},
                               [](double figure) { return std::isfinite(figure) && figure > 0; });
}

} // namespace

class SpeedTest : public QObject {
    Q_OBJECT

private slots:
    // The shipped constants have seen these rows; headroom-fit-speed measures the error on unseen ones.
    void matchesPublishedBenchmarks()
    {
        std::vector<double> ratios;
        for (const fit::Benchmark& benchmark : fit::readBenchmarks()) {
            ratios.push_back(benchmark.ratio());
        }
        QCOMPARE(ratios.size(), 1067U);
        QVERIFY(fit::errorQuantile(ratios, 0.5) <= 0.06);
        QVERIFY(fit::errorQuantile(ratios, 0.9) <= 0.20);
    }

    void followsLmDeploysBatchCurves()
    {
        int rows = 0;
        for (const fit::Benchmark& benchmark : fit::readBenchmarks()) {
            if (benchmark.source == "lmdeploy" && benchmark.scenario.model.name == "Llama-2-13B" &&
                benchmark.scenario.load == sim::Load::Concurrent) {
                const sim::Scenario& load = benchmark.scenario;
                if (load.input == 128 && load.output == 2048 && load.batch == 64) {
                    QEXPECT_FAIL("", "16% low: LMDeploy starts more requests than its pool holds at full length",
                                 Continue);
                }
                VERIFY_NEAR(benchmark.ratio(), 1.0, 0.15);
                ++rows;
            }
        }
        QCOMPARE(rows, 20);
    }

    void readsTheWeightsOnceAndEachCache()
    {
        const sim::Scenario scenario = llama();
        const sim::StepTime time = sim::StepModel(scenario, kIdeal).time(8, 0, 1000);
        VERIFY_NEAR(time.weights, 2 * kLlamaParameters / kA100Bandwidth, 1e-9);
        VERIFY_NEAR(time.kv, 8 * 1000 * kLlamaKvBytes / kA100Bandwidth, 1e-9);
        QVERIFY(time.compute < 0.01 * time.weights);
        QCOMPARE(time.communication + time.overhead, 0.0);
    }

    void longPromptTakesItsArithmetic()
    {
        // Two FLOPs for each weight but the head's, and 4 × 4,096 in each of 32 layers for each earlier token.
        const double flops = 4096 * (2 * (kLlamaParameters - 32'000 * 4096) + 32 * 4 * 4096 * 2048.0);
        VERIFY_NEAR(sim::speed(llama("input=4096"), kIdeal).firstTokenSeconds, flops / 312e12, 0.002);
    }

    void allReducesSendARing()
    {
        // Each of 4 GPUs sends 2 × 3/4 of 10 tokens' 4,096 16-bit values, at 80% of 300 GB/s.
        const double once = 1.5 * 10 * 4096 * 2 / 240e9;
        VERIFY_NEAR(sim::StepModel(llama("tp=4"), kIdeal).time(10, 0).communication, 32 * 2 * once, 1e-9);
        VERIFY_NEAR(sim::StepModel(llama("tp=4 model=GPT-J-6B"), kIdeal).time(10, 0).communication, 28 * once, 1e-9);
    }

    void readsOnlyTheExpertsInUse()
    {
        // Mixtral has 46.7 billion parameters and uses 12.9 billion for a token; 0.13 billion are the embedding.
        const sim::Scenario scenario = scenarioWith("model=Mixtral-8x7B");
        VERIFY_NEAR(sim::StepModel(scenario).weightBytes(1), 2 * 12.77e9, 0.005);
        VERIFY_NEAR(sim::StepModel(scenario).weightBytes(1000), 2 * 46.57e9, 0.005);
    }

    void slidingWindowCapsTheCacheRead()
    {
        const sim::Scenario scenario = scenarioWith("model=Mistral-7B-v0.1");
        const sim::StepModel step(scenario);
        QCOMPARE(step.seconds(8, 0, 30'000), step.seconds(8, 0, 4096));
        QVERIFY(step.seconds(8, 0, 4000) < step.seconds(8, 0, 4096));
    }

    void latentAttentionDecodesOnTheCachedVector()
    {
        // In each of 61 layers, 128 heads score 576 elements and sum 512; TP 8 splits the heads but not the cache.
        const sim::Scenario shorter = scenarioWith("model=DeepSeek-V3 tp=8 input=100 output=2");
        const sim::Scenario longer = scenarioWith("input=101", shorter);
        VERIFY_NEAR(sim::StepModel(longer).flops(1, 0) - sim::StepModel(shorter).flops(1, 0), 61 * 16 * 2 * 1088.0,
                    1e-6);
        QCOMPARE(sim::StepModel(longer).kvBytes(1), 102 * 61 * 576 * 2.0);
    }

    void hybridRewritesItsStateInEachStep()
    {
        // Each of 54 Mamba layers keeps 16,384 × 256 elements, and 3 earlier inputs of 16,384 + 2 × 8 × 256.
        const double state = 54 * (16'384 * 256 + 3 * 20'480) * 2.0;
        const sim::Scenario scenario = scenarioWith("model=Nemotron-H-56B gpu=a100-80gb");
        VERIFY_NEAR(sim::StepModel(scenario, kIdeal).time(4, 0, 0).kv, 4 * 2 * state / kA100Bandwidth, 1e-9);
    }

    void rooflineOfOneStream()
    {
        const sim::Roofline line = sim::speed(llama("input=1 output=1000")).roofline;
        VERIFY_NEAR(line.ridge(), 312e12 / kA100Bandwidth, 1e-9);
        VERIFY_NEAR(line.intensity(), 1.0, 0.001); // Two FLOPs for two bytes, in weights and cache alike.
        VERIFY_NEAR(line.roof(line.intensity()), kA100Bandwidth / (2 * kLlamaParameters + 500 * kLlamaKvBytes), 0.001);
        QVERIFY(line.memoryBound());
        QVERIFY(!sim::speed(llama("input=2048 output=2 batch=8")).roofline.memoryBound());
    }

    void oneRequestIsTheSameUnderEveryLoad()
    {
        for (const char* load : {"static", "concurrent", "saturated"}) {
            const sim::Speed speed = sim::speed(llama(QString("input=20000 output=50 requests=1 load=") + load));
            VERIFY_NEAR(50 / speed.tokensPerSecond, speed.firstTokenSeconds + 49 * speed.tokenSeconds, 1e-4);
        }
    }

    void clientsBeyondThePoolOnlyWait()
    {
        const sim::Speed full = sim::speed(llama("input=2048 output=2048 batch=64"));
        const sim::Speed crowded = sim::speed(llama("input=2048 output=2048 batch=128"));
        QCOMPARE(crowded.tokensPerSecond, full.tokensPerSecond);
        QCOMPARE(crowded.tokenSeconds, full.tokenSeconds);
        VERIFY_NEAR(crowded.firstTokenSeconds - full.firstTokenSeconds, 64 * 2048 / full.tokensPerSecond, 1e-9);
        VERIFY_CONTAINS(QString::fromStdString(crowded.warnings.back()), "of the 128 requests at a time");
    }

    void promptBudgetLimitsTheBatch()
    {
        // A step takes in four prompts of 2,048 tokens, and each request stays for eight steps.
        const sim::Speed speed = sim::speed(scenarioWith("input=2048 output=8 batch=100"));
        QCOMPARE(speed.runningBatch, 32);
        VERIFY_CONTAINS(QString::fromStdString(speed.warnings.back()), "The engine runs only 32");
    }

    void preemptionMatchesAStepByStepCount_data()
    {
        QTest::addColumn<QString>("settings");
        for (const char* settings :
             {"input=2048 output=2048 batch=32", "input=2048 output=2048 batch=100", "input=512 output=3072 batch=48",
              "input=128 output=2048 batch=400", "input=3072 output=512 batch=200"}) {
            QTest::newRow(settings) << settings;
        }
    }

    void preemptionMatchesAStepByStepCount()
    {
        QFETCH(QString, settings);
        const sim::Scenario scenario = llama("engine=vllm load=static " + settings);
        const auto pool = static_cast<sim::Count>(sim::budget(scenario).poolTokens);
        // The oldest requests run, as many as fit; the others keep their length and wait.
        std::vector<sim::Count> lengths(scenario.batch, scenario.input);
        double steps = 0;
        for (; !lengths.empty(); ++steps) {
            sim::Count used = 0;
            for (sim::Count& length : lengths) {
                used += length + 1;
                if (used > pool) {
                    break;
                }
                ++length;
            }
            std::erase(lengths, scenario.input + scenario.output);
        }
        VERIFY_NEAR(sim::schedule(scenario).waves, steps / sim::real(scenario.output), 0.1);
        VERIFY_CONTAINS(QString::fromStdString(sim::speed(scenario).warnings.back()), "preempts");
    }

    void sweepStopsAtThePool()
    {
        const std::vector<sim::Speed> curve = sim::sweepSpeed(llama("input=2048 output=2048"));
        QCOMPARE(curve.front().runningBatch, 1);
        QCOMPARE(sim::real(curve.back().runningBatch), sim::budget(llama("seq=4096")).maxBatch);
    }

    void extremesStayFinite()
    {
        for (const sim::Model& model : sim::models()) {
            for (const char* lengths : {"input=1 output=1", "input=1024k output=1", "input=1 output=1024k"}) {
                for (const char* load : {"static", "concurrent", "saturated"}) {
                    sim::Scenario scenario =
                        scenarioWith(QString("engine=vllm batch=1024k requests=1024k %1 load=%2").arg(lengths, load));
                    scenario.setModel(model);
                    QVERIFY2(positiveAndFinite(sim::speed(scenario)), described(scenario));
                }
            }
        }
    }

    void partsSumToTheTokenTimeAndStayUnderTheRoof()
    {
        for (const sim::Scenario& scenario : randomScenarios()) {
            const sim::Speed speed = sim::speed(scenario);
            QVERIFY2(positiveAndFinite(speed), described(scenario));
            double sum = 0;
            for (const sim::StepPart part : sim::kStepParts) {
                QVERIFY2(speed.step.part(part) >= 0, described(scenario));
                sum += speed.step.part(part);
            }
            VERIFY_NEAR(sum, speed.tokenSeconds, 1e-12);
            QVERIFY2(speed.tokensPerSecond <= speed.roofline.roof(speed.roofline.intensity()), described(scenario));
        }
    }

    void moreWorkNeverShortensAStep()
    {
        for (const sim::Scenario& scenario : randomScenarios()) {
            const sim::StepModel step(scenario);
            const double batch = sim::real(scenario.batch);
            const double seconds = step.seconds(batch, 100, 1000);
            QVERIFY2(step.seconds(batch + 1, 100, 1000) > seconds, described(scenario));
            QVERIFY2(step.seconds(batch, 101, 1000) > seconds, described(scenario));
            QVERIFY2(step.seconds(batch, 100, 1001) >= seconds, described(scenario));
        }
    }

    void moreClientsRaiseThroughputAndLatency()
    {
        for (sim::Scenario scenario : randomScenarios()) {
            scenario.load = sim::Load::Concurrent;
            const sim::Speed fewer = sim::speed(scenario);
            scenario.batch += 1 + scenario.batch / 4;
            const sim::Speed more = sim::speed(scenario);
            QVERIFY2(more.tokensPerSecond >= fewer.tokensPerSecond, described(scenario));
            QVERIFY2(more.tokenSeconds >= fewer.tokenSeconds, described(scenario));
            QVERIFY2(more.firstTokenSeconds >= fewer.firstTokenSeconds, described(scenario));
        }
    }

    void aFasterGpuIsNeverSlower()
    {
        for (sim::Scenario scenario : randomScenarios()) {
            const double before = sim::speed(scenario).tokensPerSecond;
            scenario.gpu.bandwidth *= 1.1;
            scenario.gpu.link *= 1.1;
            QVERIFY2(sim::speed(scenario).tokensPerSecond > before, described(scenario));
        }
    }
};

QTEST_APPLESS_MAIN(SpeedTest)
#include "speed_test.moc"
