#include "app/files.h"
#include "app/lab/scenario_file.h"
#include "app/measure/result_file.h"
#include "sim/custom_gpu.h"
#include "sim/model/custom.h"
#include "tests/support/programs.h"

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void anyScenarioOpensAsItWasSaved()
    {
        const testing::Folder folder;
        std::mt19937 random(4);
        for (int turn = 0; turn < 60; ++turn) {
            sim::Scenario saved = turn == 0 ? sim::Scenario() : testing::randomScenario(random);
            if (turn % 3 == 1) {
                saved.setModel(sim::customModel({{"name", "Mine \"'\\ ü"}, {"experts", "4"}}));
                saved.gpu = sim::customGpu({{"name", "1"}, {"memory_gib", "11.5"}});
                saved.limitGib = 0.1;
            }
            app::saveScenario(folder.filePath("plan.toml"), saved);
            QVERIFY(app::loadScenario(folder.filePath("plan.toml")) == saved);
        }
    }

    void aScenarioOfFormatOneOpensWhole()
    {
        const testing::Folder folder;
        app::saveScenario(folder.filePath("again.toml"), app::loadScenario(HEADROOM_TEST_DATA "/scenario-1.toml"));
        const sim::Scenario scenario = app::loadScenario(folder.filePath("again.toml"));
        QVERIFY(scenario.model.name == "Tiny" && scenario.model.hidden == 128 && scenario.gpu.memory == 12 * sim::kGib);
        QVERIFY(scenario.weights == sim::Precision::Int4 && scenario.blockSize() == sim::kNoPaging &&
                scenario.seq == 5000);
        QVERIFY(scenario.flashAttention && scenario.memoryFraction == 0.85 && scenario.engine == sim::Engine::Vllm);
        QCOMPARE(scenario.workload.list->at(1).output, 40);
    }

    void aResultOfFormatOneOpensWhole()
    {
        const sim::Report report = app::loadReport(HEADROOM_TEST_DATA "/result-1.json");
        QCOMPARE(report.results.size(), 3U);
        QCOMPARE(report.results[2].measured,
                 (sim::Case{.precision = sim::Precision::Int4, .rows = 4096, .cols = 4096}));
        QCOMPARE(report.results[2].bytesRead, 4096 * 4096 * 4.125 / 8);
    }

    void aBadValueIsNamedWithItsLine_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("seq = 1\n\nkv = 'int3'") << R"(line 3, "kv": "int3" is not one of)";
        QTest::newRow("bacth = 2") << R"(line 1, "bacth": this key is unknown)";
        QTest::newRow("batch = 1.5") << "is not a whole number";
        QTest::newRow("batch = [1]") << R"(line 1, "batch")";
        QTest::newRow("[custom_gpu]\nmemory_gib = -1") << "Memory, GiB";
        QTest::newRow("headroom_scenario = 2\nnovelty = 1") << "from a newer Headroom";
        QTest::newRow("workload = 'lost.csv'") << "lost.csv: there is no such file";
    }

    void aBadValueIsNamedWithItsLine()
    {
        QFETCH(QString, message);
        const testing::Folder folder;
        VERIFY_CONTAINS(
            testing::refusal([&] { app::loadScenario(folder.write("plan.toml", QTest::currentDataTag())); }), message);
    }

    void aFilePastTheLimitIsRefusedUnread()
    {
        const testing::Folder folder;
        QFile::resize(folder.write("model.safetensors", ""), app::kMostFileBytes + (1 << 20));
        VERIFY_CONTAINS(testing::refusal([&] { app::readText(folder.filePath("model.safetensors")); }),
                        "the limit is 16.0 MiB");
    }

    void textStaysTextInASpreadsheet()
    {
        QCOMPARE(app::toCsv({{"=1+\"2\",3", "plain"}, {-1.5, 1e6}}),
                 "\"'=1+\"\"2\"\",3\",\"plain\"\r\n-1.5,1000000\r\n");
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"
