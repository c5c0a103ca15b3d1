#include "tests/support/checks.h"
#include "tests/ui/driver.h"
#include "ui/charts/chart_view.h"
#include "ui/theme/theme.h"

#include <QAccessible>
#include <QCalendarWidget>
#include <QScreen>
#include <QScrollArea>

using testing::Driver;

namespace {

constexpr const char* kId = "fit-13b-on-a-shared-a100";

QString spoken(QWidget* widget, QAccessible::Text part = QAccessible::Name)
{
    return QAccessible::queryAccessibleInterface(widget)->text(part);
}

QString describe(QWidget* widget)
{
    return QString("%1 \"%2\" (%3)").arg(widget->metaObject()->className(), widget->objectName(), spoken(widget));
}

/// Where Tab stops, once round the window.
QWidgetList tabStops()
{
    QWidgetList stops;
    for (int press = 0; press < 300; ++press) {
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        QWidget* stop = QApplication::focusWidget();
        // A label keeps the focus for each of its links.
        if (stops.isEmpty() || stop != stops.last()) {
            if (stops.contains(stop)) {
                break;
            }
            stops << stop;
        }
    }
    return stops;
}

/// Whether going from one control to the other goes back, in the order of reading: along a row, down a column, and
/// then to the column on the right. What scrolls is judged by where its area is.
bool goesBack(QWidget* from, QWidget* to)
{
    const auto placeOf = [](const QWidget* widget, const QWidget* other) {
        for (const QWidget* outer = widget; !outer->isAncestorOf(other); outer = outer->parentWidget()) {
            widget = outer->inherits("QScrollArea") ? outer : widget;
        }
        return QRect(widget->mapToGlobal(QPoint()), widget->size());
    };
    const QRect before = placeOf(from, to);
    const QRect after = placeOf(to, from);
    return after.top() < before.bottom() && after.left() < before.right();
}

/// What would stop someone who cannot see the window or its dialog as it is now, or cannot use a mouse.
QStringList barriers(const Driver& user)
{
    QStringList found;
    const QWidgetList widgets = user.all({}, user.shows("close") ? user.one("close")->window() : nullptr);
    const QWidgetList stops = tabStops();
    for (QWidget* widget : widgets) {
        if (qobject_cast<ui::ChartView*>(widget) != nullptr &&
            (spoken(widget).isEmpty() || spoken(widget, QAccessible::Description).isEmpty())) {
            found << "No text for the chart " + describe(widget);
        }
        if ((widget->focusPolicy() & Qt::TabFocus) == 0 || !widget->isEnabled() || widget->focusProxy() != nullptr) {
            continue;
        }
        // Under X11, a list gives its value in place of its name, which its description must then hold.
        const QString name = widget->inherits("QComboBox") ? widget->accessibleName() : spoken(widget);
        if (name.isEmpty() || !(spoken(widget) + spoken(widget, QAccessible::Description)).contains(name)) {
            found << "No name for " + describe(widget);
        }
        if (!stops.contains(widget)) {
            found << "Tab misses " + describe(widget);
        }
    }
    QStringList stepsBack;
    for (qsizetype index = 0; index < stops.size(); ++index) {
        if (QWidget* next = stops[(index + 1) % stops.size()]; goesBack(stops[index], next)) {
            stepsBack << "Tab goes back from " + describe(stops[index]) + " to " + describe(next);
        }
    }
    // One leads from the last control to the first.
    return stepsBack.size() > 1 ? found + stepsBack : found;
}

void tabTo(const QString& name)
{
    for (int press = 0; press < 200 && QApplication::focusWidget()->objectName() != name; ++press) {
        Driver::press(Qt::Key_Tab);
    }
    QCOMPARE(QApplication::focusWidget()->objectName(), name);
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void everyScreenIsNamedAndReachedInOrder()
    {
        const Driver user;
        QStringList found;
        const auto check = [&](const QString& place) {
            for (const QString& barrier : barriers(user)) {
                found << place + ": " + barrier;
            }
        };
        const auto checkScreens = [&] {
            for (const QPushButton* tab : user.all<QPushButton>({}, user.window().menuWidget())) {
                if (tab->property("role") == "nav") {
                    user.click(tab->objectName());
                    check(tab->text());
                }
            }
        };
        checkScreens();
        user.click("showLab");
        for (int tab = 1; tab < user.one<QTabBar>()->count(); ++tab) {
            user.openTab(user.one<QTabBar>()->tabText(tab));
            check(user.one<QTabBar>()->tabText(tab));
        }
        user.click("showToday");
        user.click("toggleDate");
        user.ask({kId});
        check("A question");
        user.answer({"cap-length"});
        check("Its reveal");
        user.click("advance");
        check("The summary");
        user.click("advance");
        user.click("takeExam");
        user.click("start");
        Driver::press(Qt::Key_A);
        check("An exam");
        user.click("finish");
        user.click("confirm");
        user.window().activateWindow();
        checkScreens();
        user.click("reference");
        check("The reference");
        found.removeDuplicates();
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    void aLongRevealScrollsAndSaysItsResult()
    {
        const Driver user;
        user.ask({kId});
        QCOMPARE(spoken(QApplication::focusWidget()), user.text("stem"));
        user.answer({"int8-weights"});
        QCOMPARE(spoken(QApplication::focusWidget()), "✓ Right");
        // FSRS gives a first Good a stability of 2.3 days.
        QCOMPARE(user.text("nextStep"), "Back for review in 2 days");
        const QWidget* sources = user.one("sources");
        QVERIFY(sources->visibleRegion().isEmpty());
        Driver::press(Qt::Key_End);
        QVERIFY(!sources->visibleRegion().isEmpty());
        Driver::press(Qt::Key_PageUp);
        QVERIFY(sources->visibleRegion().isEmpty());
        Driver::press(Qt::Key_End);
        Driver::press(Qt::Key_Tab);
        QVERIFY(!QApplication::focusWidget()->visibleRegion().isEmpty());
    }

    void arrowsMoveThroughAnExamAfterAClick()
    {
        const Driver user;
        user.click("showExam");
        user.click("start");
        user.one<QScrollArea>()->setFocus(Qt::MouseFocusReason);
        Driver::press(Qt::Key_Right);
        QCOMPARE(user.text("place"), "Question 2 of 65");
    }

    void theFocusShowsOnAFilledButton()
    {
        const Driver user;
        QWidget* start = user.one("start");
        const auto edge = [&] {
            const QImage image = start->grab().toImage();
            return std::pair(image.pixelColor(image.width() / 2, 1), image.pixelColor(image.width() / 2, 2));
        };
        QCOMPARE(edge(), std::pair(ui::tokens().accent, ui::tokens().accent));
        tabTo("start");
        QCOMPARE(edge(), std::pair(ui::tokens().text, ui::tokens().card));
    }

    void theExamDateTakesTheFocusAndStaysAhead()
    {
        const Driver user;
        tabTo("toggleDate");
        Driver::press(Qt::Key_Space);
        for (int press = 0; press < 7; ++press) {
            Driver::press(Qt::Key_Down);
        }
        QCOMPARE(user.learner().record().goals().examDay, QDate(2027, 3, 22));
        for (int press = 0; press < 30; ++press) {
            Driver::press(Qt::Key_Down);
        }
        QCOMPARE(user.learner().record().goals().examDay, QDate(2027, 3, 1));

        Driver::press(Qt::Key_F4);
        QVERIFY(user.one<QCalendarWidget>()->isAncestorOf(QApplication::focusWidget()));
        Driver::press(Qt::Key_Down);
        Driver::press(Qt::Key_Return);
        QCOMPARE(user.learner().record().goals().examDay, QDate(2027, 3, 8));
        QVERIFY(user.all<QCalendarWidget>().isEmpty());
    }

    void theExamDateIsTypedWhole()
    {
        const Driver user;
        user.click("toggleDate");
        for (const auto& [text, day] : {std::pair("25 Apr 2027", QDate(2027, 4, 25)),
                                        {" 3  june 2027", {2027, 6, 3}},
                                        {"2027-03-01", {2027, 3, 1}},
                                        {"02.05.2027", {2027, 5, 2}}}) {
            user.type("examDate", text);
            QCOMPARE(user.learner().record().goals().examDay, day);
        }
        for (const auto& [text, message] : {std::pair("3/4/2027", "the form 1 March 2027 or 2027-03-01"),
                                            {"31 Apr 2027", "cannot be read"},
                                            {"28 Feb 2027", "28 February 2027 has passed"}}) {
            user.type("examDate", text);
            VERIFY_CONTAINS(user.text("todayMessage"), message);
            QCOMPARE(user.one<QLineEdit>("examDate")->text(), "2 May 2027");
        }
    }

    void theWindowCanBeAsSmallAsTheScreen()
    {
        const Driver user;
        const QSize room = user.window().screen()->availableSize();
        QCOMPARE(user.window().minimumSize().boundedTo(room), user.window().minimumSize());
    }

    void aSearchLeadsToItsListAndToPractice()
    {
        const Driver user;
        Driver::press(Qt::Key_5, Qt::ControlModifier);
        QTest::keyClicks(user.one("search"), kId);
        Driver::press(Qt::Key_Return);
        QVERIFY(user.one("questionList")->hasFocus());
        Driver::press(Qt::Key_Return);
        VERIFY_CONTAINS(user.text("place"), "1 of 1");
    }

    void aChartSaysThePointThatItIsOn()
    {
        const Driver user;
        user.click("showProgress");
        tabTo("domainChart");
        Driver::press(Qt::Key_Down);
        QCOMPARE(spoken(QApplication::focusWidget()), "Domains, Prompt Engineering: untried");
    }
};

QTEST_MAIN(KeyboardTest)
#include "keyboard_test.moc"
