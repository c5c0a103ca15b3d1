#include "sim/make_it_fit.h"
#include "sim/sweep.h"
#include "tests/support/checks.h"

using sim::FieldId;
using testing::scenarioWith;

namespace {

QStringList changes(const QString& settings, sim::Use use, const std::set<FieldId>& fixed = {})
{
    QStringList list;
    for (const sim::Remedy& remedy : sim::remedies(scenarioWith(settings), use, fixed)) {
        list << QString::fromStdString(remedy.change);
    }
    return list;
}

} // namespace

class MakeItFitTest : public QObject {
    Q_OBJECT

private slots:
    void whenTheWeightsAloneAreOverOnlyTheyCanHelp()
    {
        // The A100 has no FP8, and there is no second GPU.
        const QString shared = "model=Llama-2-13B gpu=a100-80gb seq=2048 batch=2 limit_gib=20 gpus_available=1";
        QCOMPARE(changes(shared, sim::Use::Inference), QStringList{"Weight precision: FP16 → INT8"});
        QCOMPARE(changes(shared, sim::Use::Inference, {FieldId::Weights}), QStringList());
    }

    void aBatchIsCutNoFurtherThanItMustBe()
    {
        // vLLM logs a pool of 476,016 tokens here, which is 47.6 sequences of 10,000.
        const QStringList list = changes("engine=vllm memory_fraction=0.95 seq=10000 batch=64", sim::Use::Inference);
        VERIFY_CONTAINS(list.join('|'), "|Batch: 64 → 47|");
        QVERIFY(list.contains("KV precision: FP16 → FP8") && list.contains("TP degree: 1 → 2"));
    }

    void trainingNeedsShardingAndGpusTogether()
    {
        // 16 bytes for each of 8.03 billion parameters is 120 GiB.
        const QStringList list = changes("seq=512", sim::Use::Training);
        QVERIFY(list.contains("Method: Full → LoRA"));
        VERIFY_CONTAINS(list.join('|'), "ZeRO stage: 0 → 2; GPUs: 1 → 2");
    }

    void everyRemedyFitsAndHasNothingToSpare()
    {
        std::mt19937 random(9);
        int checked = 0;
        for (int turn = 0; turn < 120; ++turn) {
            const sim::Use use = turn % 2 == 0 ? sim::Use::Inference : sim::Use::Training;
            const sim::Scenario start = scenarioWith("tp=1 pp=1", testing::randomScenario(random));
            for (const sim::Remedy& remedy : sim::remedies(start, use)) {
                ++checked;
                QVERIFY(sim::stackOf(remedy.scenario, use).value_or(sim::Stack()).fits && !remedy.cost.empty());
                for (const FieldId id : sim::differences(start, remedy.scenario)) {
                    sim::Scenario undone = remedy.scenario;
                    sim::field(id).copy(start, undone);
                    QVERIFY2(!sim::stackOf(undone, use).value_or(sim::Stack()).fits, remedy.change.c_str());
                }
            }
        }
        QVERIFY(checked > 100);
    }
};

QTEST_APPLESS_MAIN(MakeItFitTest)
#include "make_it_fit_test.moc"
