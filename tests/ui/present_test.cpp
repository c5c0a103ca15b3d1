#include "app/lessons/lesson_builder.h"
#include "tests/ui/driver.h"
#include "ui/lab/lab_panel.h"
#include "ui/present/stage.h"

#include <QSlider>
#include <QTableView>

using namespace testing;

namespace {

const char* const kQuestion = "fit-13b-on-a-shared-a100";
const char* const kKey = "Apply INT8 weight-only quantization";

/// A presentation that was started with F5.
class Room {
public:
    explicit Room(const Driver& driver)
    {
        Driver::press(Qt::Key_F5);
        stage = driver.window().findChild<ui::Stage*>();
    }

    [[nodiscard]] QString sees() const { return stage->audience().accessibleDescription(); }
    [[nodiscard]] QImage picture() const { return stage->audience().grab().toImage(); }
    [[nodiscard]] ui::PresenterView* presenter() const { return &stage->presenter(); }

    static void press(std::initializer_list<Qt::Key> keys)
    {
        std::ranges::for_each(keys, [](Qt::Key key) { Driver::press(key); });
    }

    QPointer<ui::Stage> stage;
};

QScreen* laptop()
{
    return QApplication::screens().at(0);
}

QScreen* projector()
{
    return QApplication::screens().at(1);
}

} // namespace

class PresentTest : public QObject {
    Q_OBJECT

public:
    /// A laptop at 200%, with a projector at 100% on its left.
    static void initMain()
    {
        QDir::setCurrent(HEADROOM_TEST_DATA); // A drive's colon would end the option.
        qputenv("QT_QPA_PLATFORM", "offscreen:configfile=two-screens.json");
    }

private slots:
    void aClickerIsEnough()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        QStringList captions;
        for (int press = 0; press < 8; ++press) {
            captions << room.sees().section('\n', 0, 0).left(7);
            Driver::press(Qt::Key_PageDown);
        }
        QCOMPARE(captions.join('|'), "Questio|Vote|Why not|Why not|Why not|The ans|The tra|See it");
        VERIFY_CONTAINS(room.sees(), "Fits, with");
        Room::press({Qt::Key_PageUp, Qt::Key_PageUp});
        VERIFY_CONTAINS(room.sees(), kKey);

        Driver::press(Qt::Key_B);
        QCOMPARE(room.picture().pixelColor(640, 360), Qt::black);
        Driver::press(Qt::Key_PageDown);
        VERIFY_CONTAINS(room.sees(), kKey);

        const int size = room.stage->audience().pages()->textSize();
        Driver::press(Qt::Key_Plus);
        QVERIFY(room.stage->audience().pages()->textSize() > size);
        Room::press({Qt::Key_Minus, Qt::Key_Minus});
        QVERIFY(room.stage->audience().pages()->textSize() < size);

        Driver::press(Qt::Key_Escape);
        QTRY_VERIFY(room.stage.isNull());
        QVERIFY(driver.learner().record().answers().empty());
        QVERIFY(app::readProfile(driver.learner().name()) == app::Log());
        QVERIFY(!driver.shows("trap"));
    }

    void aHeldKeyActsOnce()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        for (int repeat = 0; repeat < 20; ++repeat) {
            QKeyEvent event(QEvent::KeyPress, Qt::Key_PageDown, {}, {}, repeat > 0);
            QApplication::sendEvent(room.presenter(), &event);
        }
        QCOMPARE(room.stage->presentation().phase(), app::Phase::Vote);
    }

    void largeTextTurnsPagesBeforeItReveals()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        Room::press({Qt::Key_Plus, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_PageDown});
        QCOMPARE(room.stage->audience().page(), 1);
        QCOMPARE(room.stage->presentation().phase(), app::Phase::Ask);
    }

    void theAudiencesPixelsDoNotDependOnTheKey()
    {
        const Driver driver;
        std::array<QList<QImage>, 2> pictures;
        for (std::size_t key = 0; key < pictures.size(); ++key) {
            app::Step step = app::questionStep(driver.learner().library(), *driver.learner().library().find(kQuestion));
            for (app::Option& option : step.question.options) {
                option.correct = &option == &step.question.options[key];
            }
            ui::Stage stage({step}, {}, &driver.window());
            for (const Qt::Key press :
                 {Qt::Key_K, Qt::Key_PageDown, Qt::Key_3, Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown}) {
                stage.press(press);
                pictures.at(key) << stage.audience().grab().toImage();
            }
            QCOMPARE(stage.presentation().phase(), app::Phase::Compare);
        }
        QVERIFY(pictures[0] == pictures[1]);
    }

    void thePresenterHasTheOtherScreen()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        QCOMPARE(room.stage->audience().geometry(), QRect(-1280, 0, 1280, 720));
        QCOMPARE(room.presenter()->screen(), laptop());
        QVERIFY(driver.all("key", room.presenter()).isEmpty());
        Driver::press(Qt::Key_PageDown);
        VERIFY_CONTAINS(driver.text("key", room.presenter()), kKey);
        VERIFY_CONTAINS(driver.text("notes", room.presenter()), "The trap");
        VERIFY_CONTAINS(driver.text("clock", room.presenter()), " gone");
        VERIFY_CONTAINS(driver.one("nextSlide", room.presenter())->accessibleDescription(), "Why not");

        // A swap may put the presenter's view before the room.
        Driver::press(Qt::Key_S);
        QCOMPARE(room.presenter()->screen(), projector());
        QVERIFY(driver.all("key", room.presenter()).isEmpty() && driver.all("nextSlide", room.presenter()).isEmpty());
        QCOMPARE(room.stage->audience().screen(), laptop());
        QCOMPARE(room.stage->audience().pages()->screen(), QSize(1440, 900));
        QCOMPARE(room.picture().size(), QSize(2880, 1800));
        driver.click("next", room.presenter());
        VERIFY_CONTAINS(room.sees(), "Why not");
    }

    void theRoomDoesNotSeeThePresentersHelp()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        const QString slide = room.sees();
        Driver::press(Qt::Key_F1);
        QCOMPARE(room.sees(), slide);
        QVERIFY(room.presenter()->now().accessibleDescription().contains("keys", Qt::CaseInsensitive));
        Driver::press(Qt::Key_Escape);
        QCOMPARE(room.presenter()->now().accessibleDescription(), slide);
    }

    void thePresenterIsToldWhenThereIsNothingToShow()
    {
        const Driver driver;
        driver.click("showLab");
        const Room room(driver);
        Driver::press(Qt::Key_K);
        QCOMPARE(driver.text("notes", room.presenter()), "This step has none.");
        QCOMPARE(driver.text("nextTitle", room.presenter()), "This is the end");
        QVERIFY(driver.all("nextSlide", room.presenter()).isEmpty());
    }

    void unpluggingLosesNothing()
    {
        const Driver driver;
        driver.ask({kQuestion});
        const Room room(driver);
        Room::press({Qt::Key_PageDown, Qt::Key_1, Qt::Key_2, Qt::Key_Return, Qt::Key_7});
        QVERIFY2(!room.sees().contains("A 12"), "the first vote would sway the second");

        room.stage->arrange({laptop()});
        QVERIFY(!room.presenter()->isVisible());
        QCOMPARE(room.stage->audience().screen(), laptop());
        VERIFY_CONTAINS(room.sees(), "A 12  [B 7]");
        Room::press({Qt::Key_S, Qt::Key_K, Qt::Key_PageDown});
        QVERIFY(!room.presenter()->isVisible());
        VERIFY_CONTAINS(room.sees(), "Convince a neighbour");
        QTRY_VERIFY(room.sees().contains("1:59"));

        room.stage->arrange({projector(), laptop()});
        QCOMPARE(room.stage->audience().screen(), projector());
        Room::press({Qt::Key_PageDown, Qt::Key_4, Qt::Key_PageDown});
        VERIFY_CONTAINS(room.sees(), "12 hands, then 4");

        room.stage->arrange({laptop(), laptop()});
        QVERIFY2(!room.presenter()->isVisible(), "mirrored screens are one");
    }

    void aChangeIsPredictedAndThenGrows()
    {
        const Driver driver;
        driver.click("showLab");
        driver.type("batchValue", "2");
        driver.window().findChild<ui::LabPanel*>()->session().setPinned(true);
        driver.type("batchValue", "16");
        const Room room(driver);
        VERIFY_CONTAINS(room.sees(), "Batch 2 → 16");
        QVERIFY(!room.sees().contains("GiB"));
        Driver::press(Qt::Key_PageDown);
        const QImage first = room.picture();
        QVERIFY(room.stage->audience().growth().grown() < 1);
        QTRY_COMPARE(room.stage->audience().growth().state(), QAbstractAnimation::Stopped);
        QVERIFY(room.picture() != first);

        // The clicker still works while a slider has the focus.
        driver.one<QSlider>("batchSlider", room.presenter())->setFocus();
        Driver::press(Qt::Key_Right);
        VERIFY_CONTAINS(room.sees(), "Batch 2 → 24");
        Driver::press(Qt::Key_PageUp);
        VERIFY_CONTAINS(room.sees(), "Predict");
    }

    void aChallengeIsSolvedOnOneScreen()
    {
        const Driver driver;
        Driver::press(Qt::Key_F5);
        QVERIFY(driver.shows("lessonList"));
        const Room room(driver);
        room.stage->arrange({laptop()});
        VERIFY_CONTAINS(room.sees(), "F1: keys");
        Room::press({Qt::Key_F1, Qt::Key_Escape});
        QVERIFY(room.stage->audience().isVisible() && !room.sees().contains("keys", Qt::CaseInsensitive));
        Driver::press(Qt::Key_End);
        VERIFY_CONTAINS(room.sees(), "Not yet");
        Room::press({Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Right});
        VERIFY_CONTAINS(room.sees(), "Solved");
    }

    void theSelectedQuestionsArePresentedInTheListsOrder()
    {
        const Driver driver;
        driver.click("showQuestions");
        driver.one("questionList")->setFocus();
        Room::press({Qt::Key_Down, Qt::Key_Down, Qt::Key_Down});
        const QString last = driver.text("stem");
        Driver::press(Qt::Key_Up, Qt::ShiftModifier);
        Driver::press(Qt::Key_Up, Qt::ShiftModifier);
        const QString first = driver.text("stem");
        const Room room(driver);
        QCOMPARE(driver.text("place", room.presenter()), "Step 1 of 3");
        VERIFY_CONTAINS(room.sees(), first);
        Driver::press(Qt::Key_End);
        VERIFY_CONTAINS(room.sees(), last);
    }

    void aLessonResumesAtTheChosenStep()
    {
        const Driver driver;
        driver.click("showLessons");
        driver.one("outline")->setFocus();
        Room::press({Qt::Key_Down, Qt::Key_Down, Qt::Key_Down});
        QCOMPARE(driver.one<QPushButton>("presentLesson")->text(), "Present from 3 (F5)");
        QWidget* rows = driver.one<QTableView>("outline")->viewport();
        QTest::mouseClick(rows, Qt::LeftButton, {}, rows->rect().bottomLeft());
        QVERIFY(driver.one<QTableView>("outline")->selectionModel()->isRowSelected(3));
        const Room room(driver);
        VERIFY_CONTAINS(room.sees(), "Sixteen chats");
        QCOMPARE(driver.text("place", room.presenter()), "Step 3 of 7");
    }

    void theQuestionsScreenHasAButtonToPresent()
    {
        const Driver driver;
        driver.click("showQuestions");
        const QString stem = driver.text("stem");
        QCOMPARE(driver.firstClipped(), "");
        driver.click("presentQuestion");
        VERIFY_CONTAINS(driver.window().findChild<ui::Stage*>()->audience().accessibleDescription(), stem);
    }

    void anyQuestionCanBePresentedButNotInAnExam()
    {
        const Driver driver;
        driver.click("showQuestions");
        const QString stem = driver.text("stem");
        const Room room(driver);
        VERIFY_CONTAINS(room.sees(), stem);
        room.presenter()->close();
        QTRY_VERIFY(room.stage.isNull());

        driver.click("showExam");
        driver.click("start");
        QVERIFY(Room(driver).stage.isNull());
    }
};

QTEST_MAIN(PresentTest)
#include "present_test.moc"
