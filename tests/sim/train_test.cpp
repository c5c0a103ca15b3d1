#include "sim/model/tensors.h"
#include "sim/train/explain.h"
#include "tests/support/checks.h"

#include <QRegularExpression>

using sim::Count;
using testing::scenarioWith;

namespace {

sim::Scenario gpt(Count layers, Count hidden, Count heads, const QString& settings)
{
    sim::Scenario scenario = scenarioWith("model=GPT-2 seq=2048");
    sim::Model& model = scenario.model;
    model.layers = layers;
    model.hidden = hidden;
    model.heads = model.kvHeads = heads;
    model.headSize = hidden / heads;
    model.mlpWidth = 4 * hidden;
    return scenarioWith(settings, scenario);
}

sim::Scenario gpt3(const QString& settings)
{
    return gpt(96, 12'288, 96, settings);
}

sim::TrainingBudget budgetWith(const QString& settings)
{
    return sim::trainingBudget(scenarioWith(settings));
}

std::vector<sim::Scenario> randomRuns(int count)
{
    std::mt19937 random(1);
    std::vector<sim::Scenario> runs;
    while (std::ssize(runs) < count) {
        if (const sim::Scenario scenario = testing::randomScenario(random); !sim::layoutProblem(scenario)) {
            runs.push_back(scenario);
        }
    }
    return runs;
}

/// Works out a line as a reader would, from its numbers, signs and units. Brackets only ever open a line.
double workOut(const QString& text)
{
    static const QRegularExpression token(R"(\d[\d,]*(\.\d+)?|[KMG]iB|[+÷)])");
    const QHash<QString, double> units{{"KiB", sim::kKib}, {"MiB", sim::kMib}, {"GiB", sim::kGib}};
    double sum = 0;
    double product = 1;
    bool dividing = false;
    for (const auto& match : token.globalMatch(text)) {
        QString word = match.captured();
        if (word == "+") {
            sum += std::exchange(product, 1);
        } else if (word == ")") {
            product += std::exchange(sum, 0);
        } else if (word != "÷") {
            const double value = units.value(word, word.remove(',').toDouble());
            product *= dividing ? 1 / value : value;
        }
        dividing = word == "÷";
    }
    return sum + product;
}

} // namespace

class TrainTest : public QObject {
    Q_OBJECT

private slots:
    // Rajbhandari et al., Table 1: GB at stages 1, 2 and 3.
    void matchesTheZeroPaper_data()
    {
        QTest::addColumn<double>("billions");
        QTest::addColumn<int>("gpus");
        QTest::addColumn<QString>("printed");
        const auto row = [](double billions, int gpus, const char* printed) {
            QTest::addRow("%gB on %d", billions, gpus) << billions << gpus << printed;
        };
        row(7.5, 1, "120 120 120");
        row(7.5, 4, "52.5 41.3 30");
        row(7.5, 16, "35.6 21.6 7.5");
        row(7.5, 64, "31.4 16.6 1.88");
        row(7.5, 1024, "30.1 15.1 0.12");
        row(128, 1, "2048 2048 2048");
        row(128, 4, "896 704 512");
        row(128, 16, "608 368 128");
        row(128, 64, "536 284 32");
        row(128, 1024, "513 257 2");
        row(1000, 1, "16000 16000 16000");
        row(1000, 4, "7000 5500 4000");
        row(1000, 16, "4750 2875 1000");
        row(1000, 64, "4187 2218 250");
        row(1000, 1024, "4011 2013 15.6");
    }

    void matchesTheZeroPaper()
    {
        QFETCH(double, billions);
        QFETCH(int, gpus);
        QFETCH(QString, printed);
        // The paper gives only sizes, so the vocabulary makes up the count.
        sim::Scenario scenario = scenarioWith(QString("model=GPT-2 gpus=%1").arg(gpus));
        sim::Model& model = scenario.model;
        model.vocabulary += (std::llround(billions * 1e9) - sim::parameterCount(model)) / model.hidden;
        for (const QString& figure : printed.split(' ')) {
            ++scenario.zero;
            const double lastDigit = std::pow(10, -figure.section('.', 1).size());
            VERIFY_NEAR(sim::trainingBudget(scenario).modelStates() / 1e9, figure.toDouble(),
                        lastDigit / figure.toDouble());
        }
    }

    void takesFsdpNames()
    {
        QCOMPARE(scenarioWith("zero=FULL_SHARD").zero, 3);
        QCOMPARE(scenarioWith("zero=shard-grad-op").zero, 2);
        QCOMPARE(scenarioWith("zero=3 zero=no_shard").zero, 0);
        VERIFY_CONTAINS(testing::refusal([] { scenarioWith("zero=4"); }), "is not 0, 1, 2 or 3");
    }

    // Hu et al., section 4.2.
    void matchesTheLoraPaper()
    {
        const sim::Scenario scenario = gpt3("method=lora lora_rank=4 lora_targets=query-value");
        const sim::TrainingBudget budget = sim::trainingBudget(scenario);
        VERIFY_NEAR(sim::real(sim::trainableParameters(scenario)), 18.9e6, 0.003);
        VERIFY_NEAR(budget.modelStates(), 350e9, 0.003);
        VERIFY_NEAR(budget.gradients, 35 * sim::kMib, 0.03); // As large as the checkpoint.
    }

    void countsAdaptersByTheirMatrices()
    {
        const auto adapters = [](const char* settings) {
            return sim::trainableParameters(scenarioWith(settings, scenarioWith("method=lora")));
        };
        QCOMPARE(adapters("model=Llama-2-7B"), 32 * 8 * 2 * (4096 + 4096));
        QCOMPARE(adapters("model=Llama-3.1-8B"), 32 * 8 * ((4096 + 4096) + (4096 + 1024)));
        QCOMPARE(adapters("model=Llama-2-7B lora_targets=attention"), 32 * 8 * 4 * (4096 + 4096));
        QCOMPARE(adapters("model=Llama-2-7B lora_targets=all lora_rank=64"),
                 32 * 64 * (4 * (4096 + 4096) + 3 * (4096 + 11'008)));
        QCOMPARE(adapters("model=DeepSeek-V2-Lite"), 27 * 8 * ((2048 + 16 * 192) + (512 + 16 * 256)));
    }

    // Dettmers et al.: LLaMA 65B, with rank 64 on every matrix.
    void matchesTheQloraPaper()
    {
        sim::Scenario scenario = scenarioWith("model=Llama-2-70B");
        scenario.model.kvHeads = 64;
        scenario.model.mlpWidth = 22'016;
        QVERIFY(sim::trainingBudget(scenario).modelStates() > 780e9);

        scenario = scenarioWith("method=qlora lora_rank=64 lora_targets=all", scenario);
        const double states = sim::trainingBudget(scenario).modelStates();
        QVERIFY(states > 65e9 / 2 && states < 48e9);
        // Double quantization saves "approximately 3 GB for a 65B model".
        VERIFY_NEAR(sim::trainingBudget(scenarioWith("double_quantization=off", scenario)).modelStates() - states, 3e9,
                    0.02);
    }

    // Korthikanti et al., Table 2, for GPT-3, where 5as/h is 80.
    void matchesTheRecomputationPaper_data()
    {
        QTest::addColumn<double>("factor");
        QTest::newRow("tp=1") << 114.0;
        QTest::newRow("tp=8") << 23.0;
        QTest::newRow("tp=8 pp=8") << 23.0;
        QTest::newRow("tp=8 sequence_parallel=on") << 14.25;
        QTest::newRow("tp=8 recompute=selective") << 13.0;
        QTest::newRow("tp=8 flash_attention=on") << 13.0;
        QTest::newRow("tp=8 sequence_parallel=on recompute=selective") << 4.25;
        QTest::newRow("tp=8 recompute=full") << 2.0;
        QTest::newRow("method=qlora gpus=8 zero=3") << 114.0;
    }

    void matchesTheRecomputationPaper()
    {
        QFETCH(double, factor);
        QCOMPARE(sim::trainingBudget(gpt3(QString("batch=2 ") + QTest::currentDataTag())).layerActivations,
                 factor * 2048 * 2 * 12'288 * 96);
    }

    void selectiveRecomputationSavesWhatThePaperSays()
    {
        const auto saving = [](const sim::Scenario& scenario) {
            return 1 - sim::trainingBudget(scenarioWith("recompute=selective", scenario)).activations() /
                           sim::trainingBudget(scenario).activations();
        };
        VERIFY_NEAR(saving(gpt3("")), 0.70, 0.007);
        VERIFY_NEAR(saving(gpt(105, 20'480, 128, "")), 0.65, 0.007);
    }

    void addsLogitsAndWorkingLayers()
    {
        const sim::TrainingBudget budget = budgetWith("model=Llama-2-7B seq=1024 gpus=8 zero=3 recompute=full");
        QCOMPARE(budget.logits, 4.0 * 1024 * 32'000);
        QCOMPARE(budget.runtime.recomputedLayer, 1024.0 * 4096 * (34 + 40 - 2));
        VERIFY_NEAR(budget.runtime.gatheredLayer, 2.0 * 4096 * (4 * 4096 + 3 * 11'008), 1e-4);
        QCOMPARE(budget.modelStates(), 16.0 * 6'738'415'616 / 8);
    }

    void reportsTheFullerEndOfAPipeline()
    {
        constexpr double kStage = 8 * 218'112'000.0 + 128'256 * 4096; // Llama-3.1-8B: 8 layers and one embedding.
        const sim::TrainingBudget first = budgetWith("pp=4");
        QCOMPARE(first.stage, sim::Stage::First);
        QCOMPARE(first.logits, 0.0);
        VERIFY_NEAR(first.modelStates(), 16 * kStage, 1e-5);

        const sim::TrainingBudget last = budgetWith("pp=4 recompute=full gpus=8 zero=1");
        QCOMPARE(last.stage, sim::Stage::Last);
        QCOMPARE(last.activations(), 4096.0 * (2 * 4096 * 8 + 4 * 128'256));
        VERIFY_NEAR(last.modelStates(), (4 + 12 / 2.0) * kStage, 1e-5);
    }

    void saysWhyALayoutIsImpossible()
    {
        const auto problem = [](const char* settings) {
            return QString::fromStdString(sim::layoutProblem(scenarioWith(settings)).value_or(""));
        };
        VERIFY_CONTAINS(problem("gpus=12 tp=4 pp=2"), "a multiple of 8, not 12");
        VERIFY_CONTAINS(problem("gpus=1 tp=2"), "a multiple of 2, not 1");
        VERIFY_CONTAINS(problem("pp=5"), "They allow 1, 2, 4, 8, 16 or 32");
        VERIFY_CONTAINS(problem("tp=3"), "32 attention heads");
        QCOMPARE(problem("tp=4 pp=2"), "");
        QCOMPARE(testing::refusal([] { budgetWith("pp=5"); }), problem("pp=5"));
    }

    void givesAVerdict()
    {
        const auto verdict = [](const char* settings) {
            return sim::trainingVerdict(scenarioWith(settings), budgetWith(settings));
        };
        QCOMPARE(verdict("seq=512").tone, sim::Tone::Bad); // 128 GB of model states
        QCOMPARE(verdict("seq=512 gpus=8 zero=3").tone, sim::Tone::Good);
        QCOMPARE(verdict("seq=512 gpus=8 zero=3 limit_gib=14").tone, sim::Tone::Bad);
        QCOMPARE(verdict("seq=512 gpus=8 zero=3 gpus_available=4").headline, "Needs 8 GPUs; there are 4");
        QVERIFY(!budgetWith("seq=512 gpus=8 zero=3 gpus_available=4").fits);
    }

    void arithmeticMultipliesOut()
    {
        for (const sim::Scenario& scenario : randomRuns(300)) {
            const sim::TrainingBudget budget = sim::trainingBudget(scenario);
            double sum = 0;
            for (const sim::TrainingPart part : sim::kTrainingParts) {
                const QString line = QString::fromStdString(sim::partArithmetic(part, scenario, budget));
                VERIFY_NEAR(workOut(line.section(" = ", 0, 0)), budget.part(part), 0.005);
                sum += budget.part(part);
            }
            QCOMPARE(sum, budget.total());
        }
    }

    void eachSliderMovesMemoryOneWay()
    {
        for (const sim::Scenario& scenario : randomRuns(200)) {
            const auto total = [&](const char* settings) {
                return sim::trainingBudget(scenarioWith(settings, scenario)).total();
            };
            QVERIFY(total("batch=2") < total("batch=3"));
            QVERIFY(total("seq=512") < total("seq=513"));
            QVERIFY(total("zero=0") >= total("zero=1") && total("zero=1") >= total("zero=2"));
            QVERIFY(total("recompute=none") >= total("recompute=selective"));
            QVERIFY(total("recompute=selective") >= total("recompute=full"));
            QVERIFY(total("method=lora") > total("method=qlora"));
        }
    }

    void readsOnlyTheFieldsMarkedForIt()
    {
        const sim::Scenario defaults;
        for (const sim::Scenario& scenario : randomRuns(50)) {
            sim::Scenario bare = scenario;
            for (const sim::Field& field : sim::fields()) {
                if (field.usedIn(sim::Use::Training)) {
                    QVERIFY(!sim::trainingAdviceOn(field.id, scenario).text.empty());
                } else {
                    field.copy(defaults, bare);
                }
            }
            QCOMPARE(sim::trainingBudget(bare).headroom(), sim::trainingBudget(scenario).headroom());
        }
    }
};

QTEST_APPLESS_MAIN(TrainTest)
#include "train_test.moc"
