#include "app/lessons/lesson_file.h"
#include "tests/ui/driver.h"
#include "ui/present/stage.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/slow_work.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTableView>
#include <QThread>

using namespace testing;

namespace {

void chooseFile(const Driver& driver, const QString& path)
{
    auto* dialog = driver.one<QFileDialog>();
    driver.one<QLineEdit>("fileNameEdit", dialog)->setText(path);
    static_cast<QDialog*>(dialog)->accept();
    QVERIFY(!driver.shows("waiting"));
}

QString sheet(const Driver& driver)
{
    return driver.one("sheet")->accessibleDescription();
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

    QUrl m_opened;

public slots:
    void openUrl(const QUrl& url) { m_opened = url; }

private slots:
    void aLearnerFollowsALessonFromToday()
    {
        Driver driver;
        driver.click("followToday");
        VERIFY_CONTAINS(sheet(driver), "Where the memory goes");
        while (!driver.shows("stem")) {
            Driver::press(Qt::Key_Return);
        }
        driver.click("skip");
        driver.click("advance");
        QVERIFY(!driver.shows("lessonLab"));
        driver.answer({"int8-weights"});
        QCOMPARE(driver.text("result"), "✓ Right");
        QVERIFY(driver.shows("lessonLab"));
        QCOMPARE(driver.firstClipped(), "");

        // Coming back to it records nothing more.
        driver.click("advance");
        driver.click("back");
        driver.click("advance");
        VERIFY_CONTAINS(sheet(driver), "Not yet");
        driver.type("kvValue", "fp8");
        VERIFY_CONTAINS(sheet(driver), "Solved");
        driver.click("advance");
        driver.click("advance");
        QVERIFY(driver.shows("lessonList"));
        QCOMPARE(driver.firstClipped(), "");

        driver.restart();
        const auto& answers = driver.learner().record().answers();
        QCOMPARE(answers.size(), 1U);
        QCOMPARE(answers.front().question, "fit-13b-on-a-shared-a100");
        QVERIFY(answers.front().correct);
    }

    void aTeacherBuildsSavesAndPrints()
    {
        NEEDS_POPPLER();
        Driver driver;
        driver.click("showLessons");
        driver.click("newLesson");
        driver.type("lessonTitle", "R&D <b>1</b>");
        driver.click("addNote");
        driver.one<QPlainTextEdit>("textBox")->setPlainText("Welcome");

        driver.click("addQuestions");
        driver.type("pickerSearch", "only GPU there is shared retraining");
        QVERIFY(driver.one("addToLesson")->isEnabled()); // Enter has chosen the first that matches.
        driver.click("addToLesson");

        driver.click("addScenario");
        driver.click("pinStart");
        driver.type("batchValue", "8");
        driver.click("addToLesson");
        driver.one<QPlainTextEdit>("textBox")->setPlainText("Now {after.size}");
        QVERIFY(driver.shows("builderMessage") && !driver.one("saveLesson")->isEnabled());
        driver.one<QPlainTextEdit>("textBox")->setPlainText("Now {after.kv}");
        driver.click("moveUp");
        driver.click("addNote");
        driver.click("removeStep");

        driver.click("close");
        driver.click("close", driver.one("dialogText")->window());
        const QString path = driver.folder().filePath("week.lesson");
        driver.click("saveLesson");
        chooseFile(driver, path);
        QCOMPARE(driver.text("lessonHeadline"), "R&D <b>1</b>");
        const app::Lesson lesson = app::loadLesson(path, driver.learner().library());
        QCOMPARE(lesson.steps.size(), 3U);
        QCOMPARE(lesson.steps[0].text, "Welcome");
        QCOMPARE(lesson.steps[1].text, "Now 4.0 GiB"); // 8 sequences of 4,096 tokens, at 128 KiB a token.
        QCOMPARE(lesson.steps[2].question.id, "fit-13b-on-a-shared-a100");

        driver.click("printLesson");
        driver.pick("version", "Version B, shuffled");
        for (const auto& [button, words] : {std::pair("saveWorksheet", "Worksheet, version B"),
                                            {"saveKey", "Answer key, version B"},
                                            {"saveSlides", "Why not"}}) {
            const QString pdf = driver.folder().filePath(QString(button) + ".pdf");
            driver.click(button);
            chooseFile(driver, pdf);
            VERIFY_CONTAINS(runProgram("pdftotext", '"' + pdf + "\" -").out, words);
        }

        // It stays on the list, even once its file has gone.
        driver.restart();
        QFile::remove(path);
        driver.click("showLessons");
        driver.one<QListWidget>("lessonList")->setCurrentRow(8);
        QVERIFY(driver.shows("lessonsMessage") && !driver.one("presentLesson")->isEnabled());
        driver.click("forgetLesson");
        QCOMPARE(driver.one<QListWidget>("lessonList")->count(), 8);
    }

    void removedStepsArePutBackWhereTheyWere()
    {
        const Driver driver;
        driver.click("showLessons");
        driver.click("newLesson");
        for (const char* title : {"One", "Two", "Three"}) {
            driver.click("addNote");
            driver.one<QPlainTextEdit>("titleBox")->setPlainText(title);
        }
        auto* steps = driver.one<QListWidget>("steps");
        QVERIFY(!driver.one("putBackStep")->isEnabled());
        for (const int row : {1, 0}) {
            steps->setCurrentRow(row);
            driver.click("removeStep");
        }
        driver.one<QPlainTextEdit>("titleBox")->setPlainText("Last");

        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(steps->currentItem()->text(), "1. Note: One");
        driver.click("putBackStep");
        QCOMPARE(steps->currentItem()->text(), "2. Note: Two");
        QCOMPARE(steps->item(2)->text(), "3. Note: Last");
        QCOMPARE(steps->count(), 3);
        QVERIFY(!driver.one("putBackStep")->isEnabled());
        QCOMPARE(driver.firstClipped(), "");
    }

    void aDamagedLessonNamesTheStepAndOpensTheRest()
    {
        const Driver driver;
        const QByteArray text =
            readFile(HEADROOM_TEST_DATA "/lesson-1.lesson").replace("fit-13b-on-a-shared-a100", "gone");
        driver.drop(driver.folder().write("damaged.lesson", text));
        VERIFY_CONTAINS(driver.text("damage"), "Step 2: line 13");
        QCOMPARE(driver.one<QTableView>("outline")->model()->rowCount(), 6); // With the title.
        driver.drop(driver.folder().write("other.lesson", "Not a lesson"));
        QVERIFY(driver.shows("lessonsMessage"));
        driver.click("followLesson");
        for (int step = 0; step < 3; ++step) {
            driver.click("advance");
        }
        VERIFY_CONTAINS(sheet(driver), "What do 4 chats need?");
    }

    void aSelectionPrints()
    {
        NEEDS_POPPLER();
        const Driver driver;
        driver.click("showQuestions");
        driver.type("search", "only GPU there is shared retraining");
        driver.click("printQuestions");
        driver.click("saveWorksheet");
        const QString pdf = driver.folder().filePath("selection.pdf");
        chooseFile(driver, pdf);
        VERIFY_CONTAINS(runProgram("pdftotext", '"' + pdf + "\" -").out, "Apply INT8 weight-only quantization");
        QDesktopServices::setUrlHandler("file", this, "openUrl");
        driver.click("openPdf");
        QDesktopServices::unsetUrlHandler("file");
        QCOMPARE(m_opened.toLocalFile(), pdf);
    }

    void aTeacherBuildsAChallenge()
    {
        const Driver driver;
        driver.click("showLessons");
        driver.click("newLesson");
        driver.one("addChallenge")->setFocus();
        QTest::keyClick(driver.one("addChallenge"), Qt::Key_Return);
        driver.click("addToLesson");
        VERIFY_CONTAINS(driver.text("pickerMessage"), "pin the start");
        driver.type("batchValue", "160"); // 80 GiB of cache, on an H100.
        driver.click("pinStart");
        driver.type("kvValue", "fp8");
        driver.click("addToLesson");
        VERIFY_CONTAINS(driver.one("preview")->accessibleDescription(), "You may change: KV precision (FP16)");
        QCOMPARE(driver.firstClipped(), "");

        driver.one<QCheckBox>("weightsAllowed")->click();
        driver.type("mostMs", "1");
        VERIFY_CONTAINS(driver.text("builderMessage"), "too slow");
        QVERIFY(!driver.one("saveLesson")->isEnabled());
        driver.type("mostMs", "900");
        driver.click("saveLesson");
        const QString path = driver.folder().filePath("challenge.lesson");
        chooseFile(driver, path);
        const app::Step step = app::loadLesson(path, driver.learner().library()).steps.at(0);
        QVERIFY(step.sliders == std::vector({sim::FieldId::Weights, sim::FieldId::Kv}));
        QVERIFY(step.target.tokenMs == 900);
    }

    void aLessonIsTaughtWhereNothingCanBeSaved()
    {
        Driver driver;
        // No system lets anyone make a folder inside a file.
        const QString blocked = driver.folder().write("blocked", "") + "/data";
        driver.restart(true, [&] { qputenv("HEADROOM_DATA_DIR", blocked.toUtf8()); });
        QVERIFY(driver.learner().problem().has_value());
        driver.drop(HEADROOM_TEST_DATA "/lesson-1.lesson");
        QCOMPARE(driver.one<QListWidget>("lessonList")->currentItem()->text(), "R&D <b>week</b> 1");

        driver.click("editLesson");
        driver.click("saveLessonAs");
        emit driver.one<QFileDialog>()->fileSelected(blocked + "/copy.lesson");
        driver.one<QFileDialog>()->close();
        VERIFY_CONTAINS(driver.text("builderMessage"), "cannot be written");
        driver.click("close");

        driver.click("followLesson");
        driver.click("advance");
        driver.click("advance");
        driver.answer({"int8-weights"});
        QCOMPARE(driver.text("result"), "✓ Right");
        driver.click("stop");
        driver.click("presentLesson");
        VERIFY_CONTAINS(driver.window().findChild<ui::Stage*>()->audience().accessibleDescription(), "R&D");
    }

    void slowWorkHoldsInputAndCanBeCancelled()
    {
        ui::Banner banner("message");
        auto* button = new QPushButton(&banner);
        button->setCheckable(true);
        bool done = false;
        ui::startWork({"Working",
                       [](const app::Progress& progress) {
                           for (;; QThread::msleep(1)) {
                               progress(0.5);
                           }
                       },
                       [&] { done = true; }},
                      &banner);
        QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(!button->isChecked());
        const QPointer dialog = banner.findChild<QDialog*>("waiting");
        QTRY_VERIFY(dialog->isVisible() && dialog->findChild<QPushButton*>()->isEnabled());
        QTest::keyClick(dialog.data(), Qt::Key_Escape);
        QTRY_VERIFY(dialog.isNull());
        QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(button->isChecked() && !done);
    }
};

QTEST_MAIN(LessonsTest)
#include "lessons_test.moc"
