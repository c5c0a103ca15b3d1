#include "app/files.h"
#include "app/lab/settings.h"
#include "app/lab/workload_file.h"
#include "tests/support/checks.h"

#include <QStringEncoder>
#include <QTemporaryDir>

namespace {

using Requests = std::vector<sim::RequestLengths>;

Requests twoRequests()
{
    return {{161, 338}, {1024, 7}};
}

QString write(const QTemporaryDir& folder, const QByteArray& bytes)
{
    const QString path = folder.filePath("trace.csv");
    app::writeText(path, {bytes.data(), static_cast<std::size_t>(bytes.size())});
    return path;
}

} // namespace

class WorkloadFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << "input,output\n161,338\n1024,7\n";
        QTest::newRow("bare") << "161,338\n1024,7";
        QTest::newRow("bare under a title") << "Monday's trace;\n\n161;338\n1,024;7\n";
        QTest::newRow("Azure") << "TIMESTAMP,ContextTokens,GeneratedTokens\n18:15:46.68,161,338\n18:15:50.99,1024,7\n";
        QTest::newRow("Vidur") << "arrived_at,num_prefill_tokens,num_decode_tokens\n0,161,338\n0.5,1024,7\n";
        QTest::newRow("output first") << "COMPLETION\tPrompt (tokens)\r\n338\t161\r\n7\t1024\r\n";
        QTest::newRow("title and empty rows") << "Trace, March;;\n;;\n;Input;Output\n;161;338\n\n;;\n;1024;7\n";
        QTest::newRow("old Mac endings") << "input,output\r161,338\r1024,7\r";
        QTest::newRow("padded") << " input , output ,\n 161 , 338 ,\n 1024 , 7 ,\n";
        QTest::newRow("spreadsheet numbers") << "input;output\n161,0;338.00\n1 024;7\n";
        QTest::newRow("NumPy") << "1.610000e+02,3.380000e+02\n1.024000e+03,7.000000e+00\n";
        QTest::newRow("quoted thousands") << "input,output\n161,338\n\"1,024\",\"7\"\n";
        QTest::newRow("text beside its length")
            << "prompt,prompt_tokens,output\n\"Hi,\n\"\"you\"\"\",161,338\nBye,1024,7\n";
        QTest::newRow("an id and sums") << "request,input,output\n1,161,338\n2,1024,7\nTotal,1185,345\n";
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QString, text);
        QCOMPARE(app::parseWorkload(text.toStdString()), twoRequests());
    }

    void refusesWithTheLineAndColumn_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* text, const char* message) {
            QTest::newRow(name) << text << message;
        };
        row("a word", "Prompt,Output\r\n\r\n1,2\r\nmany,2\r\n", R"(line 4, column "Prompt": "many")");
        row("zero", "input,output\n5,0\n", R"(line 2, column "output": "0" is not a whole number from 1)");
        row("negative", "-5,1\n", R"(line 1, column "input")");
        row("bad first bare row", "abc,12\n3,4\n", R"(line 1, column "input")");
        row("short first bare row", "12\n3,4\n", R"(line 1, column "output": the value is missing)");
        row("thousands or decimals", "input;output\n1.000;2\n", R"(line 2, column "input": "1.000")");
        row("rounded exponent", "input;output\n1.02E+03;2\n", R"(line 2, column "input": "1.02E+03")");
        row("after a quoted line break", "note,input,output\n\"a\nb\",1,2\nc,3,\n", R"(line 4, column "output")");
        row("unquoted thousands", "input,output\n1,024,7\n", "line 2: it has 3 values");
        row("open quote", "input,output,note\n1,2,\"a\n3,4,b\n", "line 2: a quote");
        row("two inputs", "input,prompt,output\n1,2,3\n", R"(line 1: the columns "input" and "prompt")");
        row("unknown header", "id,length\n1,2\n", "no line is a header");
        row("three bare columns", "1,2,3\n", "no line is a header");
        row("empty", "", "no line is a header");
        row("header alone", "input,output\n", "no requests");
    }

    void refusesWithTheLineAndColumn()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(testing::refusal([&] { app::parseWorkload(text.toStdString()); }), message);
    }

    void readsEachUnicodeEncoding()
    {
        const QTemporaryDir folder;
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encode(encoding, QStringEncoder::Flag::WriteBom);
            const sim::Workload workload = app::loadWorkload(write(folder, encode(u"161\t338\r\n1024\t7\r\n")));
            QCOMPARE(*workload.list, twoRequests());
        }
    }

    void holdsAMillionRows()
    {
        const QTemporaryDir folder;
        const QByteArray row = "131072,32768\r\n";
        QCOMPARE(std::ssize(*app::loadWorkload(write(folder, row.repeated(1'000'000))).list), 1'000'000);
        const QString tooLarge = write(folder, row.repeated(app::kMostFileBytes / row.size() + 1));
        VERIFY_CONTAINS(testing::refusal([&] { app::loadWorkload(tooLarge); }), "the limit is");
    }

    void aBadFileChangesNothing()
    {
        const QTemporaryDir folder;
        sim::Scenario scenario;
        write(folder, "input,output\n1,x\n");
        VERIFY_CONTAINS(
            testing::refusal([&] { app::applySetting(scenario, sim::FieldId::Workload, "trace.csv", folder.path()); }),
            "trace.csv: line 2");
        QVERIFY(scenario == sim::Scenario());

        write(folder, "input,output\n1,2\n");
        app::applySetting(scenario, sim::FieldId::Workload, "trace.csv", folder.path());
        QCOMPARE(scenario.workload.name, "trace.csv");
        app::applySetting(scenario, sim::FieldId::Workload, "Alpaca", folder.path());
        QVERIFY(scenario.workload == sim::Workload::alpaca());
    }
};

QTEST_APPLESS_MAIN(WorkloadFileTest)
#include "workload_file_test.moc"
