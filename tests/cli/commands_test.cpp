#include "tests/support/programs.h"

namespace {

testing::Finished cli(const QString& arguments)
{
    return testing::runProgram(HEADROOM_BIN "/headroom-cli", arguments);
}

QString quoted(const QString& path)
{
    return '"' + path + '"';
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aPortableCopyKeepsItsDataBesideIt()
    {
        const testing::Folder stick;
        stick.install(HEADROOM_BIN, "headroom-cli");
        std::ignore = stick.write("portable.txt", {});
        const QString sample = quoted(HEADROOM_TEST_DATA "/import/quiz.gift");
        QCOMPARE(testing::runProgram(stick.filePath("headroom-cli"), "import " + sample).status, 0);
        QCOMPARE(QDir(stick.filePath("data/banks")).entryList({"*.toml"}), QStringList{"quiz.toml"});
    }

    void helpForTheWindowNeedsNoDisplay()
    {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Windows always has a display");
        }
        const auto run = [](const QString& flag) {
            return testing::runProgram("env", "QT_QPA_PLATFORM=none " + quoted(HEADROOM_BIN "/headroom") + ' ' + flag);
        };
        QCOMPARE(run("--version").out, "Headroom " HEADROOM_VERSION "\n");
        VERIFY_CONTAINS(run("--help").out, "config.json");
    }

    void importAndExport()
    {
        const testing::Folder folder;
        const auto data = testing::withVariable("HEADROOM_DATA_DIR", folder.filePath("data"));
        const QString sample = quoted(HEADROOM_TEST_DATA "/import/quiz.gift");
        const QJsonObject preview = cli("import --dry-run --json " + sample).json();
        QCOMPARE(preview["questions"].toArray().size(), 4);
        QCOMPARE(preview["questions"][0]["options"][1]["correct"].toBool(), true);
        QCOMPARE(preview["skipped"][0]["line"].toInt(), 12);
        QVERIFY(!QFileInfo::exists(folder.filePath("data/banks")));

        const QString exporting = "export --json --bank quiz " + quoted(folder.filePath("out.xml"));
        VERIFY_CONTAINS(cli("import " + sample).out, "4 new and 2 skipped");
        QCOMPARE(cli(exporting).json()["questions_written"].toInt(), 4);
        VERIFY_CONTAINS(cli("import " + quoted(folder.filePath("out.xml"))).out, "4 unchanged");
        QCOMPARE(cli("import --undo").status, 0);
        QCOMPARE(cli(exporting).status, 2);

        QCOMPARE(cli("import " + quoted(folder.write("essay.gift", "Discuss.{}"))).status, 0);
        QCOMPARE(cli("import " + quoted(folder.write("empty.gift", "$CATEGORY: x"))).status, 2);
        VERIFY_CONTAINS(cli("export x.csv --domain cooking").err, "model-optimization");
        QCOMPARE(cli("export " + quoted(folder.filePath("no/folder.csv"))).status, 1);
    }

    void budgetGivesExactBytes()
    {
        const testing::Finished run =
            cli("budget --model llama-2-13b --gpu A100-80GB --seq 2k --batch 2 --limit-gib 20 --json");
        const QJsonObject budget = run.json();
        QCOMPARE(run.status, 0);
        QCOMPARE(budget["parameters"].toInteger(), 13'015'864'320);
        QCOMPARE(budget["weights_bytes"].toInteger(), 26'031'728'640);
        QCOMPARE(budget["kv_bytes"].toInteger(), 819'200LL * 4096);
        QCOMPARE(budget["capacity_bytes"].toInteger(), 20LL << 30);
        QCOMPARE(budget["fits"], false);
        QCOMPARE(budget["warnings"].toArray().size(), 1);
        VERIFY_CONTAINS(cli("budget --model Llama-2-13B").out, "24.2 GiB");
    }

    void budgetNamesTheSmallestSetUps()
    {
        // 131.4 GiB of weights and 160 of cache pass one B200 or four H100s. In 8 bits, one B200 holds them.
        const QString command = "budget --model Llama-3.1-70B --batch 64 --seq 8k";
        const QJsonValue setups = cli(command + " --json").json()["smallest_setups"];
        QCOMPARE(setups["as-set"][0]["gpu"].toString(), "b200");
        QCOMPARE(setups["as-set"][0]["tp"].toInt(), 2);
        QCOMPARE(setups["8-bit"][0]["tp"].toInt(), 1);
        VERIFY_CONTAINS(cli(command).out, "8 × H100");
        VERIFY_CONTAINS(cli(command + " --gpus-available 1 --limit-gib 20").out, "No GPU holds this load");
    }

    void serveKeepsItsQueueFullUnlessGivenACount()
    {
        // The pool holds 914 requests of 499 tokens, and the lab serves ten pools' worth.
        const QJsonObject full = cli("serve --json").json();
        QCOMPARE(full["requests_completed"].toInteger(), full["kv_pool_tokens"].toInteger() / 499 * 10);
        QVERIFY(full["kv_useful_fraction"].toDouble() > 0.9 && full["warnings"].toArray().isEmpty());
        QCOMPARE(cli("serve --json --requests 1000").json()["requests_completed"].toInt(), 1000);

        const testing::Folder folder;
        const QString trace = "serve --json --workload " + quoted(folder.write("trace.csv", "5000,2000\n100,9\n"));
        QCOMPARE(cli(trace).json()["requests_completed"].toInt(), 2);
        QCOMPARE(cli(trace + " --requests 5").json()["requests_completed"].toInt(), 5);
        QCOMPARE(cli(trace + " --seq 4096").status, 2);
    }

    void byteCountsNeverOverflow()
    {
        const QJsonObject budget =
            cli("budget --model Llama-3.1-405B --kv fp32 --seq 16777216 --batch 1048576 --json").json();
        VERIFY_NEAR(budget["kv_bytes"].toDouble(), 2 * 516'096.0 * 16'777'216 * 1'048'576, 1e-12);
    }

    void speedNamesItsBound()
    {
        const QJsonObject one = cli("speed --model Llama-2-13B --gpu a100-80gb --json").json();
        VERIFY_NEAR(one["output_tokens_per_s"].toDouble(), 57, 0.15);
        QCOMPARE(one["bound"], "memory");
        QCOMPARE(cli("speed --batch 64 --input 4096 --output 2 --json").json()["bound"], "compute");
    }

    void flagsOverrideAScenarioFileThatNamesAModelBesideIt()
    {
        const testing::Folder folder;
        QVERIFY(!folder.write("ünï code/config.json", QByteArray("\xef\xbb\xbf") + testing::kTinyConfig).isEmpty());
        const QString file = folder.write("plan.toml", "model = \"ünï code\"\r\nbatch = 3\r\nseq = 32\r\n");
        const QJsonObject budget = cli("budget --json --batch 5 --scenario " + quoted(file)).json();
        QCOMPARE(budget["parameters"].toInteger(), 98'688);
        QCOMPARE(budget["kv_bytes"].toInteger(), 2 * 64 * 2 * 32 * 5);
    }

    void badInputIsNamed_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("") << "A command is needed: budget, speed";
        QTest::newRow("measure") << "gemv, paged-kv";
        QTest::newRow("budget --bogus 1") << "--bogus";
        QTest::newRow("budget --batch 0") << "--batch: \"0\" is not a whole number from 1";
        QTest::newRow("budget --weights int3") << "is not one of fp32, fp16";
        QTest::newRow("budget --gpu h900") << "a100-80gb";
        QTest::newRow("budget --memory-fraction nan") << "above 0 and at most 1";
        QTest::newRow("budget --model nowhere/config.json") << "config.json: there is no such file";
        QTest::newRow("budget --model Qwen2.5-0.5B --tp 4") << "14 attention heads do not divide by 4";
        QTest::newRow("measure gemv --weights fp8") << "do not cover FP8 weights";
        QTest::newRow("measure gemv --batch 17") << "1 to 16";
        QTest::newRow("measure gemv --rows -5") << "rows and columns";
        QTest::newRow("bank check nowhere") << "neither a question file nor a folder";
    }

    void badInputIsNamed()
    {
        QFETCH(QString, message);
        const testing::Finished run = cli(QTest::currentDataTag());
        VERIFY_CONTAINS(run.err, message);
        QVERIFY(run.status == 2 && run.out.isEmpty() && run.err.count('\n') == 1);
    }

    void aMeasurementIsSavedAndShownAgain()
    {
        const testing::Folder folder;
        const QString file = quoted(folder.filePath("result.json"));
        const QJsonObject result =
            cli("measure gemv --device cpu --weights int4 --rows 1001 --cols 640 --json --save " + file).json();
        QCOMPARE(result["bytes_read"].toInteger(), 1001 * 320 + 1001 * 5 * 2);
        QVERIFY(result["relative_error"].toDouble(1) < 2e-3 && result["quantization_error"].toDouble() > 0.03);
        VERIFY_NEAR(result["gb_per_s"].toDouble() * 1e9 * result["seconds"].toDouble(), 330'330.0, 1e-9);
        QCOMPARE(cli("measure show --json " + file).json()["seconds"], result["seconds"]);
    }

    void pagingReservesLessThanAContiguousCache()
    {
        const QJsonArray results =
            cli("measure experiment paging --device cpu --seq 1024 --json").json()["results"].toArray();
        // 16 sequences of up to 1,024 tokens, at 4,096 bytes a token in one layer.
        VERIFY_NEAR(results[0]["footprint_bytes"].toDouble(), 16.0 * 1024 * 4096, 0.05);
        VERIFY_NEAR(results[1]["footprint_bytes"].toDouble(), 16.0 * 528 * 4096, 0.05);
    }

    void withoutAGpuCudaExitsWithThree()
    {
        const testing::Folder folder;
        folder.install(HEADROOM_BIN, "headroom-cli");
        for (const char* arguments : {"measure gemv --device cuda", "measure gpus", "budget --gpu this-machine"}) {
            const testing::Finished run = testing::runProgram(folder.filePath("headroom-cli"), arguments);
            VERIFY_CONTAINS(run.err, "no CUDA probe");
            QCOMPARE(run.status, 3);
        }
    }

    void progressReadsAHistoryOrTheProfile()
    {
        const testing::Folder folder;
        const auto data = testing::withVariable("HEADROOM_DATA_DIR", folder.filePath("data"));
        QCOMPARE(cli("progress --json").json()["answers"], 0);
        QByteArray history = "time,question,correct,guessed\n";
        const QJsonArray questions = cli("bank list --json").json()["questions"].toArray();
        for (int index = 0; index < 500; index += 2) {
            // Four in five are right. The first is a lucky guess, and so is due with the wrong ones.
            history += QString("2027-03-01T12:00:00+01:00,%1,%2,%3\n")
                           .arg(questions[index * 7 % 500]["id"].toString())
                           .arg(index % 10 == 8 ? 0 : 1)
                           .arg(index == 0 ? 1 : 0)
                           .toUtf8();
        }
        const QString command =
            "progress --json --history " + quoted(folder.write("history.csv", history)) + " --today ";
        const QJsonObject next = cli(command + "2027-03-02").json();
        QCOMPARE(next["answers"], 250);
        QCOMPARE(next["due"].toArray().size(), 51);
        QVERIFY(next["readiness"]["low"].toDouble() < 0.8 && next["readiness"]["high"].toDouble() > 0.8);
        QCOMPARE(cli(command + "2027-03-03").json()["due"].toArray().size(), 250);
        QVERIFY(cli(command + "2027-02-28").json()["readiness"].isNull());
        QCOMPARE(cli(command + "tomorrow").status, 2);

        QVERIFY(!folder
                     .write("data/profile-Learner/progress.sqlite",
                            testing::readFile(HEADROOM_TEST_DATA "/progress-v1.sqlite"))
                     .isEmpty());
        QCOMPARE(cli("progress --json --profile learner").json()["answers"], 4);
        QVERIFY(QFile::resize(folder.filePath("data/profile-Learner/progress.sqlite"), 5000));
        VERIFY_CONTAINS(cli("progress").err, "is damaged");
    }

    void theBankIsListedAndChecked()
    {
        QCOMPARE(cli("bank check --json").json()["problems"], QJsonArray());
        const QJsonValue first = cli("bank list --json").json()["questions"].toArray().first();
        QCOMPARE(first["domain"], "model-deployment");
        QCOMPARE(first["scenario"]["limit_gib"], 20);
        QCOMPARE(first["options"][0]["correct"], true);

        const testing::Folder folder;
        const testing::Finished run = cli("bank check --json " + quoted(folder.write("empty.toml", "")));
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json()["problems"].toArray().at(0)["id"], "empty.toml");
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
