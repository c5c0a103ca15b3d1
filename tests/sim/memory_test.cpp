#include "sim/explain/advice.h"
#include "sim/explain/arithmetic.h"
#include "sim/limits.h"
#include "sim/measure/experiment.h"
#include "sim/model/custom.h"
#include "sim/text.h"
#include "sim/weights.h"
#include "tests/support/checks.h"

#include <QRegularExpression>

#include <algorithm>

using testing::scenarioWith;

namespace {

sim::Budget budgetOf(const QString& settings)
{
    return sim::budget(scenarioWith(settings));
}

/// Seeded scenarios that the engine can split.
std::vector<sim::Scenario> someScenarios()
{
    std::mt19937 random(4);
    std::vector<sim::Scenario> scenarios;
    while (scenarios.size() < 1500) {
        sim::Scenario scenario = testing::randomScenario(random);
        if (scenario.model.stored && random() % 2 == 0) {
            scenario.weights = scenario.model.stored->precision;
        }
        if (!sim::tpProblem(scenario)) {
            scenarios.push_back(std::move(scenario));
        }
    }
    return scenarios;
}

/// Works out the left side of a line of arithmetic as a reader would, skipping its words.
double workOut(QString line)
{
    static const QRegularExpression kAside(R"(\([^()0-9]*\))");
    static const QRegularExpression kToken(R"([0-9][0-9,.]*|GiB|[+−×()])");
    struct Sum {
        double done = 0;
        double term = 1;
    };
    std::vector<Sum> open(1);
    for (const auto& match : kToken.globalMatch(line.remove(kAside).section('=', 0, 0))) {
        QString token = match.captured();
        Sum& sum = open.back();
        if (token == "(") {
            open.emplace_back();
        } else if (token == ")") {
            const double value = sum.done + sum.term;
            open.pop_back();
            open.back().term *= value;
        } else if (token == "+" || token == "−") {
            sum = {sum.done + sum.term, token == "+" ? 1.0 : -1.0};
        } else if (token != "×") {
            sum.term *= token == "GiB" ? sim::kGib : token.remove(',').toDouble();
        }
    }
    return open.back().done + open.back().term;
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

private slots:
    void avoidsTheUsualCalculatorFaults()
    {
        const auto perToken = [](const sim::FormValues& sizes) {
            return sim::budget({.model = sim::customModel(sizes)}).kvPerToken;
        };
        QCOMPARE(perToken({{"layers", "32"}, {"heads", "32"}, {"kv_heads", "8"}, {"head_size", "128"}}), 131'072);
        QCOMPARE(budgetOf("model=Qwen3-4B-AWQ").kvPerToken, 147'456); // Its head size is not hidden over heads.
        QCOMPARE(budgetOf("model=DeepSeek-V3").kvPerToken, 70'272);

        // 2 billion shared parameters and 8 experts of 5 billion, of which 2 are active.
        const sim::Model experts{.layers = 1,
                                 .hidden = 50'000,
                                 .vocabulary = 20'000,
                                 .experts = {.layers = 1, .count = 8, .perToken = 2, .width = 50'000},
                                 .gatedMlp = false};
        VERIFY_NEAR(sim::weightBytes({.model = experts}), 84e9, 1e-4);

        sim::Model embeddings{.hidden = 2000, .vocabulary = 100'000, .norms = {.vectors = 0}};
        QCOMPARE(sim::parameterCount(embeddings), 400'000'000);
        embeddings.tiedEmbeddings = true;
        QCOMPARE(sim::parameterCount(embeddings), 200'000'000);

        embeddings.vocabulary = 4'000'000;
        QCOMPARE(sim::weightBytes({.model = embeddings}), 16e9);
        QCOMPARE(sim::formatBytes(sim::weightBytes({.model = embeddings})), "14.9 GiB");
    }

    void weights_data()
    {
        QTest::addColumn<double>("bytes");
        // Everything halves but 65 norms of 4,096.
        QTest::newRow("tp=2") << 2.0 * ((8'030'261'248 - 266'240) / 2.0 + 266'240);
        // Two heads, a copy of one KV head and a sixteenth of the rest.
        QTest::newRow("tp=16") << 2.0 * (32 * 4096.0 * (2 * 256 + 2 * 128 + 3 * 896) + 2 * 8016 * 4096 + 266'240);
        QTest::newRow("model=GPT-2") << 2.0 * 124'439'808;
        QTest::newRow("model=GPT-2 engine=vllm") << 2.0 * (124'439'808 + (50'304 - 50'257) * 768);
        QTest::newRow("model=Gemma-3-4B") << 2.0 * 4'300'079'472;
        // 36 × 2,560 × (2 × 128 × 40 + 3 × 9,728) matrix weights, with a scale and a zero point for each 128.
        QTest::newRow("model=Qwen3-4B-AWQ") << 3'633'315'840 * 4.15625 / 8 + 2.0 * (4'022'468'096 - 3'633'315'840);
        // Only its 24 × 32 × 3 × 2,880² expert weights are quantized.
        QTest::newRow("model=gpt-oss-20b") << 19'110'297'600 * 4.25 / 8 + 2.0 * (20'914'757'184 - 19'110'297'600);
        // Each GPU has the whole projection to the latent vector, the norms and the routers.
        const double copied = 27 * (576 * 2048 + 512) + 55 * 2048 + 26 * 64 * 2048;
        QTest::newRow("model=DeepSeek-V2-Lite tp=2") << 2 * ((15'706'484'224 - copied) / 2 + copied);
    }

    void weights()
    {
        QFETCH(double, bytes);
        QCOMPARE(budgetOf(QTest::currentDataTag()).weights, bytes);
    }

    void cache_data()
    {
        QTest::addColumn<double>("kv");
        QTest::addColumn<double>("waste");
        QTest::newRow("seq=100 batch=3") << 131'072.0 * 300 << 131'072.0 * 3 * 28;
        QTest::newRow("seq=100 engine=vllm kv=fp8") << 65'536.0 * 100 << 65'536.0 * 12;
        QTest::newRow("seq=99 lengths=mixed block=off") << 131'072.0 * 50 << 131'072.0 * 49;
        QTest::newRow("seq=32 tp=8") << 16'384.0 * 32 << 0.0;
        QTest::newRow("seq=32 tp=16") << 16'384.0 * 32 << 0.0;
        QTest::newRow("model=Phi-4 seq=32 tp=4") << 2.0 * 40 * 3 * 128 * 2 * 32 << 0.0;
        QTest::newRow("model=DeepSeek-V3 seq=32 tp=8") << 70'272.0 * 32 << 0.0;
        QTest::newRow("model=Mistral-7B-v0.1 seq=32k") << 131'072.0 * 4096 << 0.0;
        const double gemma = 8192.0 * (10 * 8192 + 52 * 1024);
        QTest::newRow("model=Gemma-3-27B seq=8k") << gemma << 0.0;
        QTest::newRow("model=Gemma-3-27B seq=8k engine=vllm") << gemma << 8192.0 * (60 - 52) * 1024;
        const double state = 54 * 2.0 * (16'384 * 256 + 3 * (16'384 + 2 * 8 * 256));
        QTest::newRow("model=Nemotron-H-56B seq=32 batch=2") << 2 * (40'960 * 32 + state) << 0.0;
        QTest::newRow("model=Nemotron-H-56B seq=32 tp=4 kv=fp8") << (20'480 * 32 + state) / 4 << 0.0;
        QTest::newRow("model=Nemotron-3-Nano-30B-A3B seq=32")
            << 6144.0 * 32 + 23 * (4.0 * 4096 * 128 + 2 * 3 * (4096 + 2 * 8 * 128)) << 0.0;
    }

    void cache()
    {
        QFETCH(double, kv);
        QFETCH(double, waste);
        const sim::Budget budget = budgetOf(QTest::currentDataTag());
        QCOMPARE(budget.kv, kv);
        QCOMPARE(budget.kvWaste, waste);
    }

    void vllmPadsNearlyEqualGroupsToTheLarger()
    {
        sim::Scenario scenario = scenarioWith("model=Gemma-2-2B engine=vllm seq=16");
        scenario.model.slidingLayers = 12; // With 14 full layers, two groups of 14.
        QCOMPARE(sim::budget(scenario).kvWaste, 2 * 16 * 4096);
    }

    void refusesSplitsThatTheEngineDoes()
    {
        const auto refusal = [](const char* settings) { return testing::refusal([&] { budgetOf(settings); }); };
        VERIFY_CONTAINS(refusal("model=Qwen2.5-0.5B tp=4"), "14 attention heads");
        VERIFY_CONTAINS(refusal("model=Qwen3-14B tp=5 engine=vllm"), "8 KV heads");
        VERIFY_CONTAINS(refusal("model=Phi-4 tp=4 engine=vllm"), "It allows TP 1");
        VERIFY_CONTAINS(refusal("model=Phi-4 tp=8 engine=vllm"), "10 KV heads");
        VERIFY_CONTAINS(refusal("model=OPT-13B tp=5 engine=vllm"), "50,304 rows");
        VERIFY_CONTAINS(refusal("model=Nemotron-H-56B tp=16"), "8 Mamba groups");
        QCOMPARE(refusal("model=OPT-13B tp=5"), "");
    }

    void matchesVllmsStartUpLogs()
    {
        std::vector<double> errors;
        for (const auto& row : testing::readTable("vllm-startups.csv")) {
            QString settings;
            for (const char* key :
                 {"model", "gpu", "engine", "tp", "weights", "kv", "block", "seq", "memory_fraction"}) {
                settings += QString("%1=%2 ").arg(key, row[key]);
            }
            const sim::Budget budget = budgetOf(settings);
            const auto logged = [&](const char* key) { return row[key].toDouble() * sim::kGib; };
            VERIFY_NEAR(budget.capacity, logged("total_gib"), 1e-4);
            VERIFY_NEAR(budget.weights, logged("weights_gib"),
                        row["model"].contains(QRegularExpression("oss|3-4B")) ? 0.09 : 0.015);
            VERIFY_NEAR(budget.reserved(),
                        logged("weights_gib") + logged("activation_gib") + logged("non_torch_gib") +
                            logged("kv_pool_gib") + logged("cuda_graph_gib"),
                        0.013);
            errors.push_back(std::abs(budget.poolTokens / row["kv_pool_tokens"].toDouble() - 1));
        }
        std::ranges::sort(errors);
        QCOMPARE(errors.size(), 27);
        qInfo("Pool tokens: %.2f%% at the median, %.2f%% at worst", 100 * errors[13], 100 * errors.back());
        QVERIFY(errors[13] <= 0.005 && errors.back() <= 0.05);
    }

    void tensorRtTakesItsShareOfWhatIsFree()
    {
        // 79.19 GiB seen, less 14.96 of weights, 2.08 of activations and 0.25 for CUDA.
        const sim::Budget budget = budgetOf("");
        VERIFY_NEAR(budget.pool(), 0.9 * 61.9 * sim::kGib, 1e-3);
        VERIFY_NEAR(budget.reserved(), (17.29 + 0.9 * 61.9) * sim::kGib, 1e-3);
    }

    void budgetsKeepTheirInvariants()
    {
        for (sim::Scenario scenario : someScenarios()) {
            const sim::Budget budget = sim::budget(scenario);
            double sum = 0;
            for (const sim::Part part : sim::kParts) {
                QVERIFY(budget.part(part) >= 0);
                sum += budget.part(part);
            }
            QCOMPARE(sum, budget.total());
            QVERIFY(budget.usable <= budget.reserved() && budget.reserved() <= budget.capacity);
            QCOMPARE(budget.fits, sim::real(scenario.batch) <= budget.maxBatch);

            ++scenario.batch;
            const sim::Budget larger = sim::budget(scenario);
            QVERIFY(larger.total() > budget.total());
            QCOMPARE(larger.reserved(), budget.reserved());
            ++scenario.seq;
            QVERIFY(sim::budget(scenario).total() >= larger.total());
            scenario.batch = static_cast<sim::Count>(budget.maxBatch) + 1;
            QVERIFY(!sim::budget(scenario).fits);
        }
    }

    void theArithmeticMultipliesOut()
    {
        for (const sim::Scenario& scenario : someScenarios()) {
            const sim::Budget budget = sim::budget(scenario);
            for (const sim::Part part : sim::kParts) {
                const QString line = QString::fromStdString(sim::partArithmetic(part, scenario, budget));
                const double rounding = part == sim::Part::Runtime ? 0.01 * sim::kGib : 1e-3 * budget.part(part);
                QVERIFY2(std::abs(workOut(line) - budget.part(part)) <= rounding, qPrintable(line));
                QVERIFY2(line.contains("= " + QString::fromStdString(sim::formatBytes(budget.part(part)))),
                         qPrintable(line));
            }
        }
    }

    void adviceFitsTheFamily()
    {
        using enum sim::FieldId;
        const auto advice = [](sim::FieldId slider, const char* settings) {
            return QString::fromStdString(sim::adviceOn(slider, scenarioWith(settings)).text);
        };
        VERIFY_CONTAINS(advice(Seq, "model=Gemma-3-27B seq=8k"), "10 of the 62 layers grow: each token adds 80");
        VERIFY_CONTAINS(advice(Seq, "model=Mistral-7B-v0.1 seq=8k"), "add no cache");
        VERIFY_CONTAINS(advice(Seq, "model=Nemotron-H-56B"), "Mamba state stay the same");
        VERIFY_CONTAINS(advice(Tp, "model=DeepSeek-V3"), "whole copy");
        VERIFY_CONTAINS(advice(Tp, "model=Gemma-3-1B"), "only copy the cache");
        VERIFY_CONTAINS(advice(Block, "model=Gemma-3-27B engine=vllm"), "8 empty layers");
    }

    void experimentsTakeARealLayer()
    {
        for (const sim::Model& model : sim::models()) {
            const sim::Scenario scenario{.model = model};
            const sim::Case shape = sim::planExperiment(sim::Experiment::Batch, scenario).request.shape;
            QVERIFY2(std::ranges::any_of(sim::tensors(model, 1),
                                         [&](const sim::Tensor& each) {
                                             return each.quantizable() && each.rows == shape.rows &&
                                                    each.cols == shape.cols;
                                         }),
                     model.name.c_str());
            const QString refusal = testing::refusal([&] { sim::planExperiment(sim::Experiment::Paging, scenario); });
            QVERIFY2(model.latent ? refusal.contains("latent attention (MLA)") : refusal.isEmpty(), model.name.c_str());
        }
    }
};

QTEST_APPLESS_MAIN(MemoryTest)
#include "memory_test.moc"
