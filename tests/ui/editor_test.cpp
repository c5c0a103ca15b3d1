#include "tests/support/questions.h"
#include "tests/ui/driver.h"
#include "ui/lab/lab_panel.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QMenu>
#include <QPlainTextEdit>

using testing::Driver;

namespace {

void write(const Driver& user, const QString& name, const QString& text)
{
    QTest::keyClicks(user.one<QPlainTextEdit>(name), text);
}

void search(const Driver& user, const QString& words)
{
    user.one<QLineEdit>("search")->setText(words);
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void enterPressesOnlyTheButtonThatHasTheFocus()
    {
        const Driver user;
        user.click("showQuestions");
        user.click("newQuestion");
        for (const char* control : {"editorBank", "rightA"}) {
            user.one(control)->setFocus();
            Driver::press(Qt::Key_Return);
            QVERIFY2(user.shows("editor") && !user.shows("editorMessage"), control);
        }
        user.one("saveQuestion")->setFocus();
        Driver::press(Qt::Key_Return);
        QVERIFY(user.shows("editorMessage"));
        user.one("close")->setFocus();
        Driver::press(Qt::Key_Return);
        QVERIFY(!user.shows("editor"));
    }

    void aQuestionIsWrittenRecoveredAndPractised()
    {
        const QString stem = "Is <b>x</b> vector<int> R&D?";
        Driver user;
        user.click("showQuestions");
        user.click("newQuestion");
        write(user, "stemBox", stem);
        write(user, "textA", "Yes");
        write(user, "textB", "No");
        QTRY_COMPARE(user.text("stem", user.one("editor")), stem);
        user.click("saveQuestion");
        VERIFY_CONTAINS(user.text("editorMessage"), "no option is marked as right");
        user.click("undoEdit");
        QCOMPARE(user.one<QPlainTextEdit>("textB")->toPlainText(), "");
        user.click("redoEdit");

        // What a crash would leave is on the disk while the editor is still open.
        const QDir drafts(user.folder().filePath("data/banks-drafts"));
        QTRY_VERIFY(testing::readFile(drafts.filePath(drafts.entryList({"*.toml"}).value(0))).contains("\"No\""));
        user.restart(false);
        VERIFY_CONTAINS(user.text("editorPlace"), "Recovered");
        user.one<QCheckBox>("rightB")->click();
        user.click("takeScenario");
        user.one<ui::LabPanel>("editorLab")->session().set(sim::FieldId::Weights, "int8");
        user.click("takeChangeB");
        VERIFY_CONTAINS(user.text("changeB"), "INT8");
        user.click("saveQuestion");
        QVERIFY(!user.shows("editor"));
        QCOMPARE(user.text("stem"), stem);
        QVERIFY(drafts.entryList({"*.toml"}).isEmpty());

        user.click("practiseOne");
        user.answer({"b"});
        VERIFY_CONTAINS(user.text("outcome"), "GiB");
        QVERIFY(!user.shows("trap") && !user.shows("sources"));
        user.click("advance");
        QCOMPARE(user.text("score"), "1 of 1 right");
    }

    void theFormFollowsItsOptionsThroughUndo()
    {
        const Driver user;
        user.click("showQuestions");
        user.click("newQuestion");
        const auto textOf = [&](const char* name) { return user.one<QPlainTextEdit>(name)->toPlainText(); };
        user.click("addOption");
        write(user, "textE", "Last");
        user.one<QCheckBox>("rightE")->click();
        user.click("moveUpE");
        QCOMPARE(textOf("textD"), "Last");
        QVERIFY(textOf("textE").isEmpty() && user.one<QCheckBox>("rightD")->isChecked());

        user.click("takeScenario");
        user.one("whyE")->setFocus();
        Driver::press(Qt::Key_Tab);
        QVERIFY(user.one("takeChangeE")->hasFocus());
        user.click("removeA");
        QCOMPARE(textOf("textC"), "Last");
        QVERIFY(!user.shows("textE"));
        user.pick("questionDomain", app::toQt(app::kDomains.at(1).name));
        QVERIFY(user.one<QComboBox>("questionObjective")->itemText(1).startsWith("2.1"));

        for (int step = 0; step < 4; ++step) {
            user.click("undoEdit");
        }
        QCOMPARE(textOf("textE"), "Last");
        QCOMPARE(user.one<QComboBox>("questionObjective")->count(), 1);
        QVERIFY(!user.shows("takeChangeE") && !user.shows("removeScenario"));
    }

    void aBuiltInQuestionIsCopiedAndReverted()
    {
        const Driver user;
        user.click("showQuestions");
        search(user, "fit-13b-on-a-shared-a100");
        const QString original = user.text("stem");
        user.click("editQuestion");
        write(user, "stemBox", "Mine: ");
        user.click("saveQuestion");
        QCOMPARE(user.text("stem"), "Mine: " + original);
        user.click("removeQuestion");
        QCOMPARE(user.text("stem"), original);
    }

    void aDroppedSheetIsPreviewedImportedAndUndone()
    {
        const Driver user;
        const std::size_t before = user.learner().library().entries().size();
        user.drop(user.folder().write("quiz.csv", "Half of four?;3;2;1;2\nCapital?;Rome;Bonn;Oslo;a\n"));
        QTRY_VERIFY(user.shows("column1"));
        QVERIFY(user.shows("columnsHint"));
        int column = 0;
        for (const char* meaning : {"Question", "Option A", "Option B", "Option C", "Correct answer"}) {
            user.pick(QString("column%1").arg(++column), meaning);
        }
        QTRY_COMPARE(user.text("importSummary"), "quiz.csv: 2 new");
        user.one("confirmImport")->setFocus();
        QTest::keyClick(user.one("confirmImport"), Qt::Key_Return);
        QTRY_VERIFY(!user.shows("importDialog"));
        QCOMPARE(user.learner().library().entries().size(), before + 2);
        QCOMPARE(user.text("stem"), "Half of four?");
        user.click("undoChange");
        QCOMPARE(user.text("bankNews"), "Undid the import of quiz.csv.");
        QCOMPARE(user.learner().library().entries().size(), before);

        user.drop(testing::importSample("teacher.xlsx"));
        QTRY_COMPARE(user.text("importSummary"), "teacher.xlsx: 4 new and 1 skipped");
        user.pick("keyMeaning", "The option's position");
        QTRY_COMPARE(user.text("importSummary"), "teacher.xlsx: 5 new");
        user.click("close");
        QVERIFY(QDir(user.folder().filePath("data/banks")).isEmpty());
    }

    void theListedQuestionsAreExported()
    {
        const Driver user;
        user.click("showQuestions");
        search(user, "fit-13b-on-a-shared-a100");
        const QString stem = user.text("stem");
        user.click("exportQuestions");
        user.pick("exportFormat", "GIFT");
        user.click("confirmExport");
        auto* files = user.one<QFileDialog>();
        user.one<QLineEdit>("fileNameEdit")->setText(user.folder().filePath("out"));
        QMetaObject::invokeMethod(files, "accept");
        QCOMPARE(user.text("bankNews"), "Exported 1 question to out.gift.");
        const app::ImportedFile file = app::readImportFile(user.folder().filePath("out.gift"));
        QCOMPARE(app::toQt(file.reading.questions.at(0).question.stem), stem);
    }

    void anEmptyListIsRefusedBeforeAFileIsChosen()
    {
        const Driver user;
        user.click("showQuestions");
        search(user, "zzzz");
        user.click("exportQuestions");
        user.click("confirmExport");
        QVERIFY(user.shows("exportMessage") && user.all<QFileDialog>().isEmpty());
    }

    void aBankIsDeletedAndRestored()
    {
        Driver user;
        std::ignore =
            user.folder().write("data/banks/mine.toml", testing::readFile(testing::importSample("bank-1.toml")));
        user.restart();
        user.click("showQuestions");
        user.click("showBanks");
        const QString size = user.text("bankSize");
        user.click("deleteBank");
        user.click("confirm");
        QCOMPARE(user.text("bankSize"), "Deleted");
        user.click("restoreBank");
        QAction* newest = user.one<QMenu>()->actions().at(0);
        VERIFY_CONTAINS(newest->text(), size);
        newest->trigger();
        QCOMPARE(user.text("bankSize"), size);
    }

    void aQuestionThatCannotBeSavedStaysOpen()
    {
        const Driver user;
        QVERIFY(QDir().mkpath(user.folder().filePath("data/banks/My questions.toml")));
        user.click("showQuestions");
        user.click("newQuestion");
        write(user, "stemBox", "Kept?");
        write(user, "textA", "Yes");
        write(user, "textB", "No");
        user.one<QCheckBox>("rightA")->click();
        user.click("saveQuestion");
        VERIFY_CONTAINS(user.text("editorMessage"), "cannot be changed");
        QCOMPARE(user.one<QPlainTextEdit>("stemBox")->toPlainText(), "Kept?");
    }

    void aDamagedBankIsReportedAtTheStart()
    {
        Driver user;
        std::ignore = user.folder().write("data/banks/mine.toml", "[[question]]\nid =");
        user.restart();
        VERIFY_CONTAINS(user.text("windowMessage"), "mine: line 2");
        user.click("showQuestions");
        user.click("showBanks");
        VERIFY_CONTAINS(user.text("bankProblems"), "mine: line 2");
    }
};

QTEST_MAIN(EditorTest)
#include "editor_test.moc"
