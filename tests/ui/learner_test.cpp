#include "app/progress/profile.h"
#include "tests/support/checks.h"
#include "tests/ui/driver.h"
#include "ui/progress/point_chart.h"

#include <QFileDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTextBrowser>

using testing::Driver;

namespace {

constexpr const char* kId = "fit-13b-on-a-shared-a100";

/// Chooses the first options, as many as the question on show asks for.
void chooseAnything(const Driver& user)
{
    const QString stem = user.text("stem");
    const int keys = 1 + (stem.contains("Choose two") ? 1 : 0) + (stem.contains("Choose three") ? 2 : 0);
    for (int option = 0; option < keys; ++option) {
        Driver::press(static_cast<Qt::Key>(Qt::Key_A + option));
    }
}

void playRound(const Driver& user)
{
    while (user.shows("stem")) {
        chooseAnything(user);
        Driver::press(Qt::Key_Return);
        Driver::press(Qt::Key_Return);
    }
}

void startShortExam(const Driver& user)
{
    user.click("showExam");
    user.pick("examLength", "16 questions");
    user.click("start");
}

void chooseFromMenu(const Driver& user, const QString& item)
{
    QMenu* menu = user.one<QPushButton>("profile")->menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = menu->actions();
    (*std::ranges::find(actions, item, &QAction::text))->trigger();
}

} // namespace

class LearnerTest : public QObject {
    Q_OBJECT

private slots:
    void fromFirstLaunchToAPlan()
    {
        Driver user;
        user.click("start");
        VERIFY_CONTAINS(user.text("place"), "1 of 20");
        playRound(user);
        VERIFY_CONTAINS(user.text("score"), "of 20 right");
        user.click("advance");
        QCOMPARE(user.text("headline"), "Done for today");
        QCOMPARE(user.text("readiness"), "Not enough evidence");
        user.click("toggleDate");
        QCOMPARE(user.text("daysLeft"), "In 28 days");

        // From noon to 03:59, and then to 04:00.
        user.pass(std::chrono::minutes(959));
        QCOMPARE(user.text("headline"), "Done for today");
        user.pass(std::chrono::minutes(1));
        VERIFY_CONTAINS(user.text("headline"), " reviews and ");
        user.restart();
        QCOMPARE(user.text("daysLeft"), "In 27 days");
        user.click("start");
        VERIFY_CONTAINS(user.text("place"), "1 of 20");
    }

    void aStoppedDiagnosticCanBeFinished()
    {
        const Driver user;
        user.click("start");
        chooseAnything(user);
        user.click("advance");
        user.click("stop");
        user.click("advance");
        user.click("finishDiagnostic");
        VERIFY_CONTAINS(user.text("place"), "1 of 19");
        playRound(user);
        user.click("advance");
        QVERIFY(user.shows("practiseWeakest") && !user.shows("finishDiagnostic"));
    }

    void aQuestionWidensWithTheWindow()
    {
        const Driver user;
        user.ask({"drill-weight-size"});
        const int narrow = user.one("stem")->width();
        user.window().resize(1920, 1080);
        // The text grows from 13 to 18 pixels.
        QVERIFY(user.one("stem")->width() > 1.3 * narrow);
    }

    void theWheelLeavesTheGoalsAlone()
    {
        const Driver user;
        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(user.one("minutes"), &wheel);
        QCOMPARE(user.learner().record().goals().minutesADay, 30);
    }

    void anExportSaysThatOwnQuestionsAreLeftOut()
    {
        Driver user;
        std::ignore = user.folder().write("data/banks/mine.toml", user.learner().library().find(kId)->toml);
        user.restart();
        chooseFromMenu(user, "Export progress…");
        auto* files = user.one<QFileDialog>();
        user.one<QLineEdit>("fileNameEdit")->setText(user.folder().filePath("out"));
        QMetaObject::invokeMethod(files, "accept");
        VERIFY_CONTAINS(user.text("dialogText"), "your own questions are not in that file");
        QVERIFY(QFileInfo::exists(user.folder().filePath("out.sqlite")));
    }

    void strikeGuessFlagNoteAndRetry()
    {
        Driver user;
        user.ask({kId, "bandwidth-bound-single-stream"});
        user.click("cap-length");
        user.click("strike", user.one("cap-length"));
        QVERIFY(user.one<QLabel>("optionText", user.one("cap-length"))->font().strikeOut() &&
                !user.one("advance")->isEnabled());
        user.click("flag");
        user.click("note");
        user.one<QPlainTextEdit>()->setPlainText("<b>R&D</b>");
        user.click("saveNote");
        QVERIFY(!user.shows("yourNote"));
        user.click("guessed");
        user.answer({"int8-weights"});
        QCOMPARE(user.text("result"), "✓ Right, by a guess");
        QCOMPARE(user.text("yourNote"), "<b>R&D</b>");
        QVERIFY(app::readProfile("Learner").answers.at(0).guessed);
        user.click("advance");
        user.answer({"int4-weights"});
        user.click("advance");
        QCOMPARE(user.text("score"), "2 of 2 right");
        user.click("retry");
        VERIFY_CONTAINS(user.text("place"), "1 of 1");
        user.answer({"int8-weights"});

        user.restart(false);
        user.click("showQuestions");
        user.pick("status", "Flagged");
        QCOMPARE(user.text("count"), "1 question");
        QCOMPARE(user.text("history"),
                 "Next review: 2 March 2027\n✓ 1 March 2027, on a retry\n✓ 1 March 2027, a guess");
        QCOMPARE(user.text("yourNote"), "<b>R&D</b>");
    }

    void practiceAndSearchFollowTheirFilters()
    {
        const Driver user;
        user.click("showQuestions");
        QTest::keyClicks(user.one("search"), "PROFILER queue hundreds");
        QCOMPARE(user.text("count"), "1 question");
        QTest::keyClicks(user.one("search"), "zz");
        QVERIFY(!user.shows("practiseOne") && !user.one("practiseAll")->isEnabled());

        user.click("showPractice");
        user.pick("status", "Missed");
        QVERIFY(!user.one("start")->isEnabled());
        user.pick("status", "Unseen");
        user.pick("domain", "LLM Architecture");
        user.pick("kind", "Calculation drills");
        user.click("start");
        VERIFY_CONTAINS(user.text("stem"), "temperature");
        user.answer({"key"});
        VERIFY_CONTAINS(user.text("why", user.one("key")), "exp(");
    }

    void theReferenceOpensFromAReveal()
    {
        const Driver user;
        user.ask({kId});
        QVERIFY(!user.shows("showPrimer"));
        user.answer({"int8-weights"});
        user.click("showPrimer");
        QVERIFY(user.one<QComboBox>("primerList")->currentText().startsWith("8.1"));
        VERIFY_CONTAINS(user.one<QTextBrowser>()->toPlainText(), "Common mistakes");
        user.click("close");
        user.click("showGlossary");
        QTest::keyClicks(user.one("glossarySearch"), "gqa");
        QVERIFY(user.one<QTextBrowser>()->toPlainText().startsWith("Grouped-query attention"));
        user.click("close");
        user.click("showFormulas");
        VERIFY_CONTAINS(user.one<QTextBrowser>()->toPlainText(), "2 × layers × KV heads");
    }

    void anExamGivesNoFeedbackAndSurvivesQuitting()
    {
        Driver user;
        startShortExam(user);
        chooseAnything(user);
        user.click("markForReview");
        const QString first = user.text("stem");
        QVERIFY(!user.one("showLab")->isEnabled() && !user.one("showQuestions")->isEnabled() &&
                !user.one("reference")->isEnabled());
        user.drop(user.folder().write("scenario.toml", "batch = 2"));
        QVERIFY(!user.shows("lab") && !user.shows("why") && !user.shows("result"));
        user.pass(std::chrono::minutes(10));
        user.restart();
        QVERIFY(user.text("timeKept").contains(QRegularExpression("and (20:00|19:..) is left")));
        user.click("resume");
        QCOMPARE(user.text("stem"), first);
        QCOMPARE(user.all("square").first()->accessibleName(), "Question 1, answered, marked");
        QTest::mouseClick(user.all("square").last(), Qt::LeftButton);
        user.click("next");
        VERIFY_CONTAINS(user.text("dialogText"), "15 unanswered questions will count as wrong");
        VERIFY_CONTAINS(user.text("dialogText"), "You marked 1 question for review");
        user.click("confirm");
        VERIFY_CONTAINS(user.text("score"), "of 16 right");
        VERIFY_CONTAINS(user.text("resultDetail"), "had seen none");
        QVERIFY(user.one("showLab")->isEnabled());
        QTest::mouseClick(user.all("breakdown").at(1), Qt::LeftButton);
        QVERIFY(user.shows("trap") && user.text("result").startsWith("✗ Left blank"));
        user.click("stop");
        QCOMPARE(user.one("exam")->window()->focusWidget(), user.all("breakdown").at(1));
        QCOMPARE(user.all("domainScore").size(), 10);
        QTest::mouseClick(user.all("practiseDomain").at(1), Qt::LeftButton);
        VERIFY_CONTAINS(user.text("place"), "1 of 10 · Prompt Engineering");
    }

    void anExamEndsOnceOnWaking()
    {
        Driver user;
        startShortExam(user);
        chooseAnything(user);
        user.click("finish");
        user.pass(std::chrono::minutes(40));
        QTRY_VERIFY(user.shows("score"));
        QTest::qWait(600);
        QVERIFY(!user.shows("confirm"));
        QCOMPARE(app::readProfile("Learner").answers.size(), 16U);
    }

    void everyChartStartsPracticeAndEveryScreenIsWhole()
    {
        Driver user;
        const auto checkScreens = [&] {
            for (const QSize size : {QSize(1920, 1080), QSize(1024, 768)}) {
                user.window().resize(size);
                for (const char* tab : {"showToday", "showPractice", "showExam", "showQuestions", "showProgress"}) {
                    user.click(tab);
                    QCOMPARE(user.firstClipped(), "");
                }
            }
        };
        checkScreens();
        user.click("showExam");
        user.click("start");
        for (int question = 0; question < 65; ++question) {
            chooseAnything(user);
            QCOMPARE(user.firstClipped(), "");
            Driver::press(Qt::Key_Return);
        }
        user.click("confirm");
        user.window().activateWindow();
        checkScreens();
        user.pass(std::chrono::hours(24));
        for (const char* name :
             {"readinessChart", "mockChart", "reviewChart", "paceChart", "trapChart", "domainChart"}) {
            auto* chart = user.one<ui::PointChart>(name);
            QVERIFY2(chart->accessibleDescription().contains(": "), name);
            QTest::mouseClick(chart->viewport(), Qt::LeftButton, {}, chart->areaOf(0).center().toPoint());
            QVERIFY2(user.shows("stem"), name);
            user.click("stop");
        }
        user.one("domainChart")->setFocus(Qt::TabFocusReason);
        Driver::press(Qt::Key_Down);
        Driver::press(Qt::Key_Return);
        VERIFY_CONTAINS(user.text("place"), "Prompt Engineering");
    }

    void damageIsReportedAndTheBackupOffered()
    {
        Driver user;
        user.ask({kId});
        user.answer({"cap-length"});
        user.restart(true, [] { QFile::resize(app::logPathOf("Learner"), 0); });
        QCOMPARE(user.text("headline"), "Your progress file is damaged");
        VERIFY_CONTAINS(user.text("advice"), "The backup of 1 March 2027 holds 1 answer.");
        QCOMPARE(user.firstClipped(), "");
        user.click("restoreBackup");
        VERIFY_CONTAINS(user.text("dialogText"), "set-aside-1.sqlite");
        VERIFY_CONTAINS(user.text("planDetail"), "1 question answered today");
    }

    void aSecondWindowSaysSoAndProfilesAreSeparate()
    {
        Driver user;
        std::unique_ptr<app::Profile> other;
        user.restart(true, [&] { other = std::make_unique<app::Profile>("Learner"); });
        QCOMPARE(user.text("headline"), "This profile is in use");
        chooseFromMenu(user, "New profile…");
        user.type("profileName", "<b>R&D");
        VERIFY_CONTAINS(user.text("profileMessage"), "A name has");
        user.type("profileName", "R&D");
        QVERIFY(user.one<QPushButton>("profile")->text().startsWith("R&&D"));
        user.click("tour");
        user.answer({"cap-length"});
        QVERIFY(app::readProfile("R&D").answers.size() == 1 && app::readProfile("Learner").answers.empty());
        other.reset();
        chooseFromMenu(user, "Learner");
        QCOMPARE(user.learner().name(), "R&D"); // The window does not wait for the reading.
        QVERIFY(user.shows("tour"));
    }
};

QTEST_MAIN(LearnerTest)
#include "learner_test.moc"
