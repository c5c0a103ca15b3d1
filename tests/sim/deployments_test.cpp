#include "sim/deployments.h"
#include "sim/explain/summary.h"
#include "sim/limits.h"
#include "tests/support/checks.h"

using sim::Rounding;
using testing::scenarioWith;

namespace {

/// 131.4 GiB of weights and 160 GiB of cache in FP16.
constexpr const char* kChats = "model=Llama-3.1-70B batch=64 seq=8192 ";

QStringList found(const QString& settings, Rounding rounding)
{
    QStringList list;
    for (const sim::Deployment& each : sim::smallestDeployments(scenarioWith(settings), rounding)) {
        list << QString::fromStdString(sim::hardwareSummary(each.scenario) + ' ' +
                                       std::string(sim::info(each.scenario.weights).key) + '/' +
                                       std::string(sim::info(each.scenario.kv).key));
    }
    return list;
}

} // namespace

class DeploymentsTest : public QObject {
    Q_OBJECT

private slots:
    void theFewestGpusComeFirst()
    {
        // Each of two B200s has a pool of 97.8 GiB for 80 of cache. Each of four H100s has 37.9 for 40.
        const QStringList asSet = found(kChats, Rounding::None);
        QCOMPARE(asSet.first(), "2 × B200 fp16/fp16");
        QVERIFY(asSet.contains("4 × H200 fp16/fp16") && asSet.contains("8 × H100 fp16/fp16"));
        // For 80 GiB of 8-bit cache, an H200 has 63 beside 8-bit weights, and 91 beside 4-bit ones.
        QCOMPARE(found(kChats, Rounding::EightBit).first(), "1 × B200 fp8/fp8");
        QCOMPARE(found(kChats, Rounding::FourBit).first(2), QStringList({"1 × H200 int4/fp8", "1 × B200 nvfp4/fp8"}));
        QVERIFY(found(kChats, Rounding::EightBit).contains("4 × A100 80GB int8/int8"));
    }

    void aTokenTakesAtLeastTheTimeToReadWeightsAndCache()
    {
        const sim::Deployment pair = sim::smallestDeployments(scenarioWith(kChats), Rounding::None).front();
        const double reading = (64.7 + 80) * sim::kGib / 7700e9;
        QVERIFY(pair.tokenSeconds > reading && pair.tokenSeconds < 2 * reading);
        VERIFY_NEAR(pair.headroom / sim::kGib, 97.8 - 80, 0.01);
    }

    void limitsAreKeptAndNoPrecisionIsRaised()
    {
        QCOMPARE(found(kChats + QString("gpus_available=1"), Rounding::None), QStringList());
        QCOMPARE(found("model=Qwen3-4B-AWQ kv=nvfp4", Rounding::EightBit).first(), "1 × T4 int4/nvfp4");
    }

    void aCustomGpuIsSearchedToo()
    {
        sim::Scenario scenario = scenarioWith(kChats);
        scenario.gpu.name = "Vast";
        scenario.gpu.memory = 400 * sim::kGib;
        QCOMPARE(sim::hardwareSummary(sim::smallestDeployments(scenario, Rounding::None).front().scenario), "1 × Vast");
    }

    void eachKeepsTheLoadAndHasNoGpuToSpare()
    {
        std::mt19937 random(4);
        int checked = 0;
        for (int turn = 0; turn < 30; ++turn) {
            const sim::Scenario start = testing::randomScenario(random);
            for (const sim::Deployment& each : sim::smallestDeployments(start, sim::kRoundings.at(turn % 3).rounding)) {
                ++checked;
                sim::Scenario fewer = each.scenario;
                QVERIFY(sim::budget(fewer).fits && fewer.batch == start.batch && fewer.seq == start.seq);
                while ((fewer.tp /= 2) > 0) {
                    QVERIFY(sim::tpProblem(fewer) || !sim::budget(fewer).fits);
                }
            }
        }
        QVERIFY(checked > 100);
    }
};

QTEST_APPLESS_MAIN(DeploymentsTest)
#include "deployments_test.moc"
