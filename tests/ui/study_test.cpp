#include "tests/ui/driver.h"
#include "ui/charts/budget_chart.h"
#include "ui/charts/roofline_chart.h"
#include "ui/study/option_card.h"
#include "ui/theme/theme.h"

#include <QSlider>

using testing::Driver;

namespace {

QStringList keysOf(int question)
{
    return QList<QStringList>{{"int8-weights"}, {"paged-kv", "int8-kv"}, {"int4-weights"}, {"larger-batch"}}[question];
}

void skipTo(const Driver& user, int question)
{
    for (int at = 0; at < question; ++at) {
        user.answer(keysOf(at));
        user.click("advance");
    }
}

Qt::Key letterOf(const Driver& user, const QString& id)
{
    return static_cast<Qt::Key>(user.one(id)->accessibleName().front().unicode());
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void nothingGivesTheAnswerAway()
    {
        const Driver user;
        user.click("tour");
        for (int question = 0; question < 4; ++question) {
            for (const char* name : {"studyLab", "why", "mark", "outcome", "tryIt", "trap", "explanation", "sources"}) {
                QVERIFY2(!user.shows(name), name);
            }
            for (const ui::OptionCard* card : user.all<ui::OptionCard>()) {
                QVERIFY(card->accessibleDescription().isEmpty() && card->toolTip().isEmpty() && !card->isChecked());
            }
            QVERIFY(!user.one("advance")->isEnabled());
            user.answer(keysOf(question));
            QCOMPARE(user.text("result"), "✓ Right");
            user.click("advance");
        }
        QCOMPARE(user.text("score"), "4 of 4 right");
    }

    void theRevealExplainsEverything()
    {
        const Driver user;
        user.click("tour");
        user.answer({"cap-length"});
        QCOMPARE(user.text("result"), QString("✗ Wrong: the answer is %1").arg(QChar(letterOf(user, "int8-weights"))));
        QCOMPARE(user.text("mark", user.one("cap-length")), "✗ Your answer");
        QCOMPARE(user.text("mark", user.one("int8-weights")), "✓ Correct");
        QCOMPARE(user.all("why").size(), 4);
        VERIFY_CONTAINS(user.text("trap"), "the weights are the big term");
        VERIFY_CONTAINS(user.text("explanation"), "The weights take 24.2 GiB");
        VERIFY_CONTAINS(user.text("sources"), "4 January 2027");
        VERIFY_CONTAINS(user.text("sources"), "href=\"https://nvidia.github.io/");
    }

    void chooseTwoNeedsBothKeysAndNothingElse()
    {
        const Driver user;
        user.click("tour");
        skipTo(user, 1);
        user.answer({"paged-kv"});
        QCOMPARE(user.text("result"), "1 chosen; 2 needed");
        user.answer({"int8-kv", "fp32-kv"});
        QCOMPARE(user.text("result"), "3 chosen; 2 needed");
        user.answer({"int8-kv"});
        QVERIFY(user.text("result").startsWith("✗ Wrong"));
    }

    void theKeyboardAloneIsEnough()
    {
        const Driver user;
        user.click("tour");
        const Qt::Key key = letterOf(user, "int8-weights");
        Driver::press(key);
        Driver::press(Qt::Key_Return);
        QCOMPARE(user.text("result"), "✓ Right");
        Driver::press(key);
        VERIFY_CONTAINS(user.text("verdict"), "Fits, with");
        Driver::press(Qt::Key_Enter);
        VERIFY_CONTAINS(user.text("place"), "2 of 4");
        Driver::press(Qt::Key_Tab);
        Driver::press(Qt::Key_Space);
        Driver::press(Qt::Key_3);
        const auto cards = user.all<ui::OptionCard>();
        QVERIFY(cards[0]->isChecked() && !cards[1]->isChecked() && cards[2]->isChecked());
    }

    void aHeldKeyOrADoubleClickActsOnce()
    {
        const Driver user;
        user.click("tour");
        user.answer({"int8-weights"});
        QKeyEvent repeat(QEvent::KeyPress, Qt::Key_Return, {}, {}, true);
        QApplication::sendEvent(QApplication::focusWidget(), &repeat);
        QTest::mouseDClick(user.one("advance"), Qt::LeftButton);
        user.type("batchValue", "3");
        VERIFY_CONTAINS(user.text("place"), "1 of 4");
    }

    void tryItMovesTheSlidersAndShowsBeforeAndAfter()
    {
        const Driver user;
        user.click("tour");
        user.answer({"int8-weights"});
        VERIFY_CONTAINS(user.text("verdict"), "Does not fit");
        const int before = user.one<QSlider>("weightsSlider")->value();
        user.click("tryIt", user.one("int8-weights"));
        QVERIFY(user.one<QSlider>("weightsSlider")->value() > before);
        QCOMPARE(user.one<QPushButton>("tryIt", user.one("int8-weights"))->text(), "Showing");
        const QList<ui::StackedBar> bars = user.one<ui::BudgetChart>("budgetChart")->bars();
        VERIFY_NEAR(bars.at(0).values[0], 26.03e9 / sim::kGib, 1e-3);
        VERIFY_NEAR(bars.at(1).values[0], 13.35e9 / sim::kGib, 1e-3);

        user.click("tryIt", user.one("tensor-parallel"));
        QCOMPARE(user.text("verdict"), "Needs 2 GPUs; there is 1");
        QCOMPARE(user.one<QLineEdit>("weightsValue")->text(), "FP16");
        user.click("reset");
        QCOMPARE(user.one<ui::BudgetChart>("budgetChart")->bars().size(), 1);
    }

    void eachKeyShowsAloneAndBothTogether()
    {
        const Driver user;
        user.click("tour");
        skipTo(user, 1);
        user.answer(keysOf(1));
        QVERIFY(user.all("tryIt", user.one("larger-heads")).isEmpty());
        VERIFY_CONTAINS(user.text("outcome", user.one("larger-heads")), "architecture fixes it");
        user.click("tryIt", user.one("paged-kv"));
        VERIFY_CONTAINS(user.text("verdict"), "Does not fit");
        user.click("tryKeys");
        VERIFY_CONTAINS(user.text("verdict"), "Fits, with");
    }

    void theTwinsLinkAndOpenOnTheRoofline()
    {
        const Driver user;
        user.click("tour");
        skipTo(user, 2);
        user.answer(keysOf(2));
        VERIFY_CONTAINS(user.text("verdict"), "memory-bound");
        user.click("twin");
        user.answer(keysOf(3));
        user.click("tryIt", user.one("larger-batch"));
        const auto speeds = user.one<ui::RooflineChart>()->speeds().value_or(ui::RooflineChart::Speeds());
        VERIFY_NEAR(speeds.own.tokensPerSecond, 1301, 0.15);
        VERIFY_NEAR(speeds.before.value_or(sim::Speed()).tokensPerSecond, 57, 0.15);
        // What the situation fixes stays ruled out when it is changed by hand.
        user.type("weightsValue", "fp8");
        QCOMPARE(user.text("verdict"), "The weights may not be changed");
        user.click("twin");
        VERIFY_CONTAINS(user.text("place"), "3 of 4");
        QCOMPARE(user.text("result"), "✓ Right");
    }

    void longTextWrapsAndMarkupStaysText()
    {
        const QString stem =
            "<b>x</b> vector<int> R&D " + QString(80, 'W') + ' ' + QString("long words ").repeated(55) + "end";
        QString text = testing::readFile(HEADROOM_TEST_DATA "/sample-question.toml");
        text.replace(QRegularExpression("(?m)^stem = .*"), "stem = \"" + stem + '"');
        for (int option = 0; option < 4; ++option) {
            text +=
                QString("\n[[question.option]]\nid = \"long-%1\"\ntext = \"%2\"\nwhy = \"No.\"\nno_slider = \"None\"\n")
                    .arg(option)
                    .arg(QString("<i>option</i> & ").repeated(13));
        }
        const testing::Folder folder;
        const Driver user({}, folder.write("long.toml", text.toUtf8()));
        user.ask({"sample"});
        QCOMPARE(user.one<QLabel>("stem")->textFormat(), Qt::PlainText);
        QCOMPARE(user.text("stem"), stem);
        user.answer({"other"});
        QCOMPARE(user.firstClipped(), "");
        QVERIFY(user.one("stem")->width() < 450);
    }

    void everyScreenIsWhole_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("1024x768") << QSize(1024, 768);
        QTest::newRow("1280x720") << QSize(1280, 720);
        QTest::newRow("1920x1080") << QSize(1920, 1080);
    }

    void everyScreenIsWhole()
    {
        QFETCH(QSize, size);
        const Driver user;
        user.click("tour");
        user.window().resize(size);
        for (int question = 0; question < 4; ++question) {
            QCOMPARE(user.firstClipped(), "");
            user.answer(keysOf(question));
            for (QPushButton* button : user.all<QPushButton>("tryIt")) {
                button->click();
                QCOMPARE(user.firstClipped(), "");
            }
            for (auto* tabs = user.one<QTabBar>(); tabs->currentIndex() + 1 < tabs->count();) {
                tabs->setCurrentIndex(tabs->currentIndex() + 1);
                QCOMPARE(user.firstClipped(), "");
            }
            user.click("advance");
        }
        QCOMPARE(user.window().size(), size);
    }

    void everyQuestionIsWholeInASmallWindow()
    {
        const Driver user;
        for (const app::Entry& entry : user.learner().library().entries()) {
            user.ask({entry.id});
            for (const std::string& key : app::questionOf(entry).keys()) {
                QTest::mouseClick(user.one<ui::OptionCard>(key.c_str()), Qt::LeftButton);
            }
            user.one<QPushButton>("advance")->click();
            QCOMPARE(user.text("result"), "✓ Right");
            QVERIFY2(user.firstClipped().isEmpty(), qPrintable(entry.id.c_str() + (": " + user.firstClipped())));
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }

#ifdef Q_OS_LINUX
    void theFirstLaunchNeedNotIndexTheBank()
    {
        const testing::Folder folder;
        const app::Library shipped(app::kBuiltInBank, folder.filePath("questions.index"));
        QVERIFY(!QFile::exists(folder.filePath("questions.index")));
        QVERIFY(shipped.find("fit-13b-on-a-shared-a100") != nullptr);
        for (const app::Entry& entry : shipped.entries()) {
            QVERIFY2(entry.drill != nullptr || entry.searchText == app::entryOf(app::askedPartOf(entry)).searchText,
                     entry.id.c_str());
        }
    }
#endif

    void hiddenScreensFollowTheTheme()
    {
        Driver user;
        const auto pictures = [&] {
            QList<QImage> images;
            for (const char* screen : {"showLab", "showQuestions", "showLessons", "showProgress", "showToday"}) {
                user.one<QPushButton>(screen)->click();
                images << user.one(QString(screen).mid(4).toLower())->grab().toImage();
            }
            return images;
        };
        const QList<QImage> light = pictures();
        user.click("theme");
        const QList<QImage> switched = pictures();
        user.restart();
        QVERIFY(switched != light && switched == pictures());
        ui::applyLook({});
    }

    void aScrollerPolishesNothingUntilItIsNeeded()
    {
        ui::applyLook({});
        QPushButton* button = ui::makeButton("Start", "start");
        const std::unique_ptr<QWidget> page(ui::makeGroup(ui::column({ui::makeScroller(ui::column({button}))})));
        QVERIFY(!button->testAttribute(Qt::WA_WState_Polished));
        page->ensurePolished();
        QVERIFY(button->testAttribute(Qt::WA_WState_Polished));
    }

    void theThemeIsRemembered()
    {
        Driver user;
        user.click("tour");
        const auto brightness = [&] { return user.window().grab().toImage().pixelColor(700, 200).lightness(); };
        QVERIFY(brightness() > 200);
        user.click("theme");
        QVERIFY(brightness() < 60);
        ui::applyLook({});
        user.restart();
        QVERIFY(ui::look().dark);
    }
};

QTEST_MAIN(StudyTest)
#include "study_test.moc"
