#include "tests/support/questions.h"

#include <QElapsedTimer>
#include <QStringEncoder>

using testing::importSample;
using testing::notesOf;
using testing::outlines;
using testing::refusal;

namespace {

QStringList read(const QByteArray& bytes, const char* ending, const app::ImportChoices& choices = {})
{
    return outlines(app::readImport(bytes, ending, choices));
}

QByteArray moodle(const QByteArray& stem)
{
    return "<quiz><question type='truefalse'><questiontext><text><![CDATA[" + stem +
           "]]></text></questiontext><answer fraction='100'><text>true</text></answer>"
           "<answer fraction='0'><text>false</text></answer></question></quiz>";
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void theTableOfFormatsFollowsItsEnumeration()
    {
        for (const app::FormatInfo& info : app::kFormats) {
            QCOMPARE(&app::infoOf(info.format), &info);
            QCOMPARE(app::formatNamed(info.key), &info);
            QCOMPARE(info.write != nullptr, info.purpose != nullptr);
        }
        QCOMPARE(app::importPatterns(), "*.toml *.csv *.tsv *.gift *.xml *.txt *.xlsx *.xlsm *.aiken");
    }

    void readsEachFormat_data()
    {
        QTest::addColumn<QStringList>("expected");
        QTest::addColumn<QStringList>("notes");
        QTest::newRow("quiz.gift")
            << QStringList{"An FP16 weight takes _____ bytes. | one#Too few | *two#Sixteen bits | four",
                           "Even? | *2 | *4 | 5",
                           "Is 2+2=4? | *True#Yes | False#Count again",
                           "2^10 < [picture: a graph] | *yes | <b>no</b> | maybe",
                           "12: broken",
                           "14: other"}
            << QStringList{"Tags", "partial credit", "picture", "Raised"};
        QTest::newRow("quiz.aiken")
            << QStringList{"Which holds <b>keys</b> & values? | Weights | *Cache | Both A and B",
                           "E. coli is what? | *A germ | A GPU", "7: broken", "16: broken"}
            << QStringList{"keep their order"};
        QTest::newRow("quiz.xml")
            << QStringList{"Is a < b && c?\n• one\n• \\(x^2\\) | *<b>x</b>#Good | [picture] | *{weights}",
                           "Wahr? | True | *False", "19: other", "20: broken"}
            << QStringList{"TeX", "picture"};
        QTest::newRow("anki.txt") << QStringList{"Which two; of these? | Q | *K | *V", "7: other", "8: broken"}
                                  << QStringList{"italic"};
        QTest::newRow("quiz.csv") << QStringList{"Ratio 3:2, as a decimal? | *1,5#Yes | 0,7",
                                                 "Two\nlines, \"quoted\" | x | *y", "A 5\" disk? | *True | False",
                                                 "9: broken", "10: broken"}
                                  << QStringList();
        QTest::newRow("teacher.xlsx") << QStringList{"Größe?\nZweite Zeile | klein | *大",
                                                     "What share? | *50% | 12.5% | 3.0",
                                                     "Which are dates? | *2027-01-02 | 0.3 | *42",
                                                     "Is 2^10 under 1000? | True | *False", "9: ambiguous"}
                                      << QStringList{"\"Read me\" was not read", "as a date"};
        QTest::newRow("kahoot.xlsx") << QStringList{"Which are odd? | *3 | 2 | *1 | 4", "One and one? | *2 | 1"}
                                     << QStringList{"Time limit"};
        QTest::newRow("bank-1.toml") << QStringList{"Is {weights} filled in, in <b>vector<int></b> R&D? | Yes | *No",
                                                    "{model} is over. What helps? | *INT8 weights | Waiting"}
                                     << QStringList();
    }

    void readsEachFormat()
    {
        QFETCH(QStringList, expected);
        QFETCH(QStringList, notes);
        const QString path = importSample(QTest::currentDataTag());
        const app::ImportedFile file = app::readImportFile(path);
        QCOMPARE(outlines(file), expected);
        for (const QString& note : notes) {
            VERIFY_CONTAINS(notesOf(file), note);
        }
        // What is inside is enough to tell the format.
        QCOMPARE(read(testing::readFile(path), "txt"), expected);
        QVERIFY(app::holdsQuestions(path));
    }

    void keepsCategoriesAndFeedback()
    {
        const app::Question gift = app::readImportFile(importSample("quiz.gift")).reading.questions[0].question;
        QCOMPARE(gift.category + '|' + gift.title + '|' + gift.explanation, "Memory|Bytes|Eight bits make a byte.");
        const app::Question xml = app::readImportFile(importSample("quiz.xml")).reading.questions[0].question;
        QCOMPARE(xml.category + '|' + xml.explanation, "Größen|Read (https://example.org/)");
        QVERIFY(!xml.keepOrder);
    }

    void readsKeysAsPeopleWriteThem_data()
    {
        QTest::addColumn<QString>("row");
        QTest::addColumn<QString>("expected");
        for (const char* key : {"B", "b", "2", "2.0", "Paris", " paris ", "B)", "Option B", "B. Paris"}) {
            QTest::newRow(key) << "Rome;Paris;Bonn;" + QString(key) << "Q | Rome | *Paris | Bonn";
        }
        for (const char* key : {"A, C", "a|c", "1,3", "AC", "A and C", "Rome|Bonn"}) {
            QTest::newRow(key) << "Rome;Paris;Bonn;" + QString(key) << "Q | *Rome | Paris | *Bonn";
        }
        for (const char* key : {"", "D", "4", "Oslo", "B. Rome", "Rome|Oslo", "?"}) {
            QTest::addRow("no key: %s", key) << "Rome;Paris;Bonn;" + QString(key) << "2: broken";
        }
        QTest::newRow("before empty options go") << "x;;z;C" << "Q | x | *z";
        QTest::newRow("an empty option") << "x;;z;B" << "2: broken";
        QTest::newRow("position or text") << "3;4;2;2" << "2: ambiguous";
        QTest::newRow("letter or text") << "C;A;D;A" << "2: ambiguous";
        QTest::newRow("list or decimal") << "1,3;0,7;2;1,3" << "2: ambiguous";
        QTest::newRow("both agree") << "1;2;3;2" << "Q | 1 | *2 | 3";
        QTest::newRow("from zero?") << "x;y;z;0" << "2: ambiguous";
        QTest::newRow("twice the text") << "x;x;z;x" << "2: broken";
        QTest::newRow("shifted cells") << "x;y;z;x;A" << "2: broken";
        QTest::newRow("F is False") << "True;False;;F" << "Q | True | *False";
    }

    void readsKeysAsPeopleWriteThem()
    {
        QFETCH(QString, row);
        QFETCH(QString, expected);
        QCOMPARE(read("question;A;B;C;answer\nQ;" + row.toUtf8(), "csv"), QStringList{expected});
    }

    void theUserSettlesKeysAndColumns()
    {
        const QByteArray sheet = "Two?,3,4,2,2\n";
        const auto with = [&](app::KeyMeaning keys) {
            return read(sheet, "csv",
                        {.sheet = {.columns = app::columnsOf({"question", "a", "b", "c", "key"}), .keys = keys}})
                .join("");
        };
        QCOMPARE(read(sheet, "csv"), QStringList());
        QCOMPARE(with(app::KeyMeaning::Position), "Two? | 3 | *4 | 2");
        QCOMPARE(with(app::KeyMeaning::Text), "Two? | 3 | 4 | *2");
        QCOMPARE(with(app::KeyMeaning::PositionFromZero), "Two? | 3 | 4 | *2");
    }

    void knowsOtherLayouts()
    {
        QCOMPARE(read("Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds\nText "
                      "(required),Kind (optional),,,,\nQ,Multiple Choice,2,1,1,20\nP,Poll,x,y,,20\n",
                      "csv"),
                 (QStringList{"Q | *2 | 1", "4: other"}));
        QCOMPARE(read("Question\tCorrect answer\tWrong 1\tWrong 2\nQ\tB\tA\tC\n", "tsv"),
                 QStringList{"Q | *B | A | C"});
        QCOMPARE(read("questiontext,A,B,C,Answer 1,Answer 2\nQ,x,y,z,A,C\n", "csv"), QStringList{"Q | *x | y | *z"});
    }

    void readsExcelsEncodings()
    {
        const QString text = "question;A;B;answer\r\nQuelle est la différence entre « été » et « hiver », à côté "
                             "?;très élevée;légère;B\r\n";
        const QStringList expected{
            "Quelle est la différence entre « été » et « hiver », à côté ? | très élevée | *légère"};
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            QCOMPARE(read(QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(text), "csv"), expected);
        }
        QCOMPARE(read(text.toLatin1(), "csv"), expected);
        VERIFY_CONTAINS(notesOf(app::readImport(text.toLatin1(), "csv")), "not UTF-8");
        VERIFY_CONTAINS(refusal([&] { read(text.toLatin1(), "csv", {.encoding = "UTF-8"}); }), "line 2");
    }

    void aFileCutOffInsideACharacterIsRefused_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("lost");
        QTest::addColumn<QString>("encoding");
        const QString start = "answer,question,A,B\nB,Coût ?,1,2 ";
        const auto marked = [&](QStringConverter::Encoding encoding, const char* last) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(start + last);
        };
        QTest::newRow("UTF-8") << (start + "€").toUtf8() << 1 << "";
        QTest::newRow("UTF-8, named") << (start + "€").toUtf8() << 2 << "UTF-8";
        QTest::newRow("UTF-8, marked") << marked(QStringConverter::Utf8, "𝑥") << 1 << "";
        QTest::newRow("UTF-16LE") << marked(QStringConverter::Utf16LE, "€") << 1 << "";
        QTest::newRow("UTF-16BE") << marked(QStringConverter::Utf16BE, "€") << 1 << "";
        QTest::newRow("UTF-16, half of a pair") << marked(QStringConverter::Utf16LE, "𝑥") << 2 << "";
        QTest::newRow("Shift_JIS") << QByteArray("answer,question,A,B\nB,Q,1,2 \x89\xaf") << 1 << "Shift_JIS";
        QTest::newRow("GB18030") << QByteArray("answer,question,A,B\nB,Q,1,2 \xb4\xe6") << 1 << "GB18030";
    }

    void aFileCutOffInsideACharacterIsRefused()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(int, lost);
        QFETCH(QString, encoding);
        const app::ImportChoices choices{.encoding = encoding.toStdString()};
        QCOMPARE(read(bytes, "csv", choices).size(), 1);
        VERIFY_CONTAINS(refusal([&] { read(bytes.chopped(lost), "csv", choices); }), "cut off in line 2");
    }

    void aCodePagesLastLetterIsNoCut()
    {
        // In UTF-8, this last byte would start a character of three.
        const QByteArray bytes = "answer,question,A,B\nB,Quelle boisson prenez-vous le matin ?,du lait,du caf\xe9";
        QCOMPARE(read(bytes, "csv", {.encoding = "windows-1252"}),
                 QStringList{"Quelle boisson prenez-vous le matin ? | du lait | *du café"});
        VERIFY_CONTAINS(notesOf(app::readImport(bytes, "csv")), "not UTF-8");
    }

    void readsCodePagesOtherThanTheSystems()
    {
        const auto question = [](const QByteArray& word, const char* encoding) {
            return read("Q " + word + " {=x ~y}", "gift", {.encoding = encoding});
        };
        QCOMPARE(question("\xef\xe0\xec\xff\xf2\xfc", "windows-1251"), QStringList{"Q память | *x | y"});
        QCOMPARE(question("\xb3\xf3\x64\x9f", "windows-1250"), QStringList{"Q łódź | *x | y"});
        QCOMPARE(question("\x8b\x4c\x89\xaf", "Shift_JIS"), QStringList{"Q 記憶 | *x | y"});
        QCOMPARE(question("\xcf\xd4\xb4\xe6", "GB18030"), QStringList{"Q 显存 | *x | y"});
    }

    void badBytesInAnEncodingWithNoStandardNameAreRefused()
    {
        const testing::Folder folder;
        const QString path =
            folder.write("odd.xml", "<?xml version='1.0' encoding='iscii'?>\n<quiz>\xfe\xff\xff</quiz>");
        QVERIFY_THROWS_EXCEPTION(sim::InputError, app::readImportFile(path));
    }

    void optionsThatPointKeepTheirOrder()
    {
        const auto keeps = [](const QByteArray& option) {
            return app::readImport("Q{=x ~y ~" + option + "}", "gift").reading.questions.at(0).question.keepOrder;
        };
        for (const char* option :
             {"Both A and B", "None of the above", "all of these", "a & b", "(a) or (b)", "Neither", "Only B"}) {
            QVERIFY2(keeps(option), option);
        }
        for (const char* option : {"A cache and a pool", "All layers", "Between 1 and 2 GiB"}) {
            QVERIFY2(!keeps(option), option);
        }
    }

    void refusesQuicklyPastItsLimits()
    {
        QElapsedTimer clock;
        clock.start();
        VERIFY_CONTAINS(
            refusal([] { read("<!DOCTYPE quiz [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><quiz>&b;</quiz>", "xml"); }),
            "entities");
        VERIFY_CONTAINS(refusal([] { read("<quiz>" + QByteArray("<a>").repeated(100'000), "xml"); }), "depth of 100");
        VERIFY_CONTAINS(refusal([] { read("<quiz>\n<question>", "xml"); }), "line 2");
        VERIFY_CONTAINS(refusal([] { read(QByteArray("x,").repeated(1000), "csv"); }), "256 columns");
        VERIFY_CONTAINS(refusal([] { read("Dear diary.", "txt"); }), "no question");
        VERIFY_CONTAINS(refusal([] { read("headroom_bank = 2", "toml"); }), "newer Headroom");
        QCOMPARE(read(moodle(QByteArray("<b>").repeated(5000)), "xml"), QStringList{"1: broken"});
        QCOMPARE(read(QByteArray(70'000, 'x') + "{T}", "gift"), QStringList{"1: broken"});
        QCOMPARE(read("[[question]]\n" + QByteArray("a.").repeated(100'000) + "a = 1", "toml"),
                 QStringList{"1: broken"});

        // Each part of the workbook now claims to unpack to 2 GiB.
        QByteArray zip = testing::readFile(importSample("kahoot.xlsx"));
        VERIFY_CONTAINS(refusal([&] { read(zip.left(zip.size() / 2), "xlsx"); }), "damaged");
        for (qsizetype at = zip.indexOf("PK\1\2"); at >= 0; at = zip.indexOf("PK\1\2", at + 1)) {
            zip.replace(at + 24, 4, "\xFF\xFF\xFF\x7F");
        }
        VERIFY_CONTAINS(refusal([&] { read(zip, "xlsx"); }), "limit of 256");
        QVERIFY(clock.elapsed() < 10'000);
    }

    void opensNothingThatAFileNames()
    {
        const testing::Folder folder;
        const QString config = folder.write("config.json", testing::kTinyConfig);
        const QByteArray bank = testing::readFile(importSample("bank-1.toml"));
        const app::ImportedFile file =
            app::readImport(QByteArray(bank).replace("Llama-2-13B", config.toUtf8()), "toml");
        VERIFY_CONTAINS(app::toQt(file.reading.skipped.at(0).reason), "opens no other file");
        QCOMPARE(read(QByteArray(bank).replace("https:", "file:"), "toml").last(), "20: broken");
        QCOMPARE(read(moodle("<script>x()</script><a href='file:///x'>See</a>"), "xml"),
                 QStringList{"See | *True | False"});
    }

    void damagedFilesGiveAMessageOrQuestionsWithKeys()
    {
        std::mt19937 random(8);
        int questions = 0;
        for (const QFileInfo& sample : QDir(importSample("")).entryInfoList(QDir::Files)) {
            for (int round = 0; round < 60; ++round) {
                QByteArray bytes = testing::readFile(sample.filePath());
                const auto place = [&] { return static_cast<qsizetype>(random() % bytes.size()); };
                const QByteArray piece = bytes.mid(place(), place() % 9);
                const qsizetype cut = place() % 9;
                bytes.replace(place(), cut, piece);
                refusal([&] {
                    for (const app::Incoming& item : app::readImport(bytes, sample.suffix()).reading.questions) {
                        QVERIFY(!item.question.stem.empty() && item.question.options.size() >= 2);
                        QVERIFY(std::ranges::any_of(item.question.options, &app::Option::correct));
                        ++questions;
                    }
                });
            }
        }
        QVERIFY(questions > 300);
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
