#include "sim/limits.h"
#include "sim/sweep.h"
#include "tests/support/checks.h"

#include <algorithm>

using sim::FieldId;
using testing::scenarioWith;

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void everyValueReadsBack()
    {
        std::mt19937 random(11);
        for (int turn = 0; turn < 100; ++turn) {
            const sim::Scenario original = scenarioWith("limit_gib=1234.5678", testing::randomScenario(random));
            for (const auto spelling : {&sim::Field::get, &sim::Field::stored}) {
                sim::Scenario copy;
                for (const sim::Field& field : sim::fields()) {
                    field.set(copy, (field.*spelling)(original));
                }
                QVERIFY(sim::differences(original, copy).empty());
            }
        }
    }

    void eachStopIsItsOwnNearest()
    {
        for (const sim::Field& field : sim::fields()) {
            for (std::size_t stop = 0; field.position && stop < field.stops.size(); ++stop) {
                QCOMPARE(sim::nearestStop(field, field.with({}, field.stops[stop])), stop);
            }
        }
        const sim::Field& seq = sim::field(FieldId::Seq);
        QCOMPARE(seq.stops[sim::nearestStop(seq, scenarioWith("seq=2100"))], "2,048");
    }

    void changesCombine()
    {
        sim::Scenario target = scenarioWith("kv=int8");
        sim::copyDifferences({}, scenarioWith("block=off gpu=t4"), target);
        QCOMPARE(sim::differences({}, target), (std::vector{FieldId::Gpu, FieldId::Kv, FieldId::Block}));
    }

    void aSweepFindsTheEdgeOfWhatFits()
    {
        std::mt19937 random(5);
        int edges = 0;
        for (int turn = 0; turn < 200; ++turn) {
            sim::Scenario scenario = testing::randomScenario(random);
            if (sim::tpProblem(scenario)) {
                continue;
            }
            const sim::Sweep sweep = sim::sweepMemory(scenario, FieldId::Batch);
            QVERIFY(std::ranges::contains(sweep.points, sweep.current, &sim::SweepPoint::x));
            if (sweep.largestFit > 0) {
                ++edges;
                scenario.batch = sweep.largestFit;
                QVERIFY(sim::budget(scenario).headroom() >= 0);
                ++scenario.batch;
                QVERIFY(sim::budget(scenario).headroom() < 0);
            }
        }
        QVERIFY(edges > 20);
    }

    void aTypedValueJoinsTheSweepOfStops()
    {
        const sim::Sweep sweep = sim::sweepMemory(scenarioWith("model=Qwen2.5-0.5B tp=7"), FieldId::Tp);
        QStringList points;
        for (const sim::SweepPoint& point : sweep.points) {
            points << QString::fromStdString(point.label) + (point.stack ? "" : "!");
        }
        // 14 heads and an MLP width of 4,864 = 256 × 19.
        QCOMPARE(points.join(' '), "1 2 4! 7! 8! 16!");
        QCOMPARE(sweep.current, 3.0);
    }
};

QTEST_APPLESS_MAIN(FieldsTest)
#include "fields_test.moc"
