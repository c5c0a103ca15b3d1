// A seeded user who works whatever control is on show. Reports memory over time, the longest stalls, and idle CPU.
// Usage: bench_soak [MINUTES [SEED [MILLISECONDS BETWEEN STEPS]]]
#include "sim/probe/host_memory.h"
#include "sim/text.h"
#include "tests/bench/timing.h"
#include "ui/main_window.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSlider>
#include <QStackedWidget>
#include <QTabBar>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>
#include <QToolButton>
#include <fmt/format.h>

#include <ctime>
#include <map>
#include <ranges>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

using namespace std::chrono_literals;

constexpr std::array kTabs{"Today", "Practice", "Exam", "Progress", "Questions", "Lab", "Lessons"};
/// After this many steps on one screen, or in dialogs over it, the user makes for another.
constexpr int kLongestStay = 120;

void showTab(const QWidget& window, const char* tab)
{
    window.findChild<QPushButton*>(QString("show") + tab)->click();
}

void turn()
{
    bench::settle();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// Lets `pause` milliseconds pass, and any work that holds the input. Returns the longest stall meanwhile.
double linger(const QWidget& window, int pause)
{
    double longest = 0;
    for (int waited = 0; waited < pause || window.findChild<QWidget*>("waiting") != nullptr; waited += 20) {
        QThread::msleep(20);
        longest = std::max(longest, bench::milliseconds(turn));
    }
    return longest;
}

/// False if no button of that name is on show.
bool clickIfShown(const QWidget& top, const char* name)
{
    for (QPushButton* button : top.findChildren<QPushButton*>(name)) {
        if (button->isVisible()) {
            button->click();
            return true;
        }
    }
    return false;
}

void press(QWidget& widget, Qt::Key key)
{
    for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
        QApplication::postEvent(&widget, new QKeyEvent(type, key, {}));
    }
}

/// The dialog or presentation that is in front, or else the window.
QWidget& front(QWidget& window)
{
    if (QWidget* modal = QApplication::activeModalWidget()) {
        return *modal;
    }
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (each != &window && each->isVisible()) {
            return *each;
        }
    }
    return window;
}

class User {
public:
    User(QMainWindow& window, quint32 seed) : m_window(&window), m_random(seed) {}

    /// Does one thing, and returns its name.
    QString step()
    {
        QWidget& top = front(*m_window);
        m_stay = std::exchange(m_screen, screen()) == screen() ? m_stay + 1 : 0;
        const QString place = &top == m_window ? m_screen : top.metaObject()->className();
        ++m_stepsIn[place];
        if (m_stay >= kLongestStay) {
            if (!backOut()) {
                showTab(*m_window, kTabs.at(m_random.bounded(int{kTabs.size()})));
            }
            return "leaving " + place;
        }
        if (qobject_cast<QFileDialog*>(&top) != nullptr || (&top != m_window && oneIn(15))) {
            top.close();
            return "closing " + place;
        }
        if (top.isFullScreen()) {
            press(top, Qt::Key_Right);
            return "the next slide";
        }
        QList<QWidget*> controls = top.findChildren<QWidget*>();
        controls.removeIf([&](const QWidget* each) { return !each->isVisible() || !each->isEnabled(); });
        std::shuffle(controls.begin(), controls.end(), m_random);
        for (QWidget* control : controls) {
            if (QString name = place + ' ' + control->objectName(); work(*control)) {
                return name;
            }
        }
        return "nothing";
    }

    /// Goes to Today, with no dialog or exam open.
    void goHome()
    {
        for (int steps = 0; backOut(); ++steps) {
            if (steps == kLongestStay) {
                throw std::runtime_error(fmt::format("No way out of {}", front(*m_window).metaObject()->className()));
            }
            turn();
            linger(*m_window, 0);
        }
        showTab(*m_window, "Today");
        turn();
    }

    void reportPlaces() const
    {
        fmt::print("Steps in each place:\n");
        for (const auto& [place, steps] : m_stepsIn) {
            fmt::print("  {}: {}\n", place.toStdString(), steps);
        }
    }

private:
    [[nodiscard]] QString screen() const
    {
        return m_window->centralWidget()->findChild<QStackedWidget*>()->currentWidget()->metaObject()->className();
    }

    /// Takes one step out of a dialog, a presentation or an exam. False if none is open.
    bool backOut()
    {
        QWidget& top = front(*m_window);
        if (&top == m_window) {
            return clickIfShown(top, "resume") || clickIfShown(top, "finish");
        }
        if (!clickIfShown(top, "confirm")) {
            top.close();
        }
        return true;
    }

    bool oneIn(int count) { return m_random.bounded(count) == 0; }

    bool click(QAbstractButton& button)
    {
        const auto* push = qobject_cast<QPushButton*>(&button);
        const auto* tool = qobject_cast<QToolButton*>(&button);
        const bool hasMenu =
            (push != nullptr && push->menu() != nullptr) || (tool != nullptr && tool->menu() != nullptr);
        const QString name = button.objectName();
        // People stay on a screen for a while, and seldom measure. A menu would not return.
        const bool seldom = button.parentWidget()->inherits("ui::HeaderBar") || name.startsWith("measure") ||
                            name == u"stop" || name == u"start";
        if (hasMenu || (seldom && !oneIn(8))) {
            return false;
        }
        button.click();
        return true;
    }

    bool work(QWidget& control)
    {
        if (auto* button = qobject_cast<QAbstractButton*>(&control)) {
            return click(*button);
        }
        if (auto* slider = qobject_cast<QSlider*>(&control)) {
            slider->setValue(m_random.bounded(slider->minimum(), slider->maximum() + 1));
        } else if (auto* tabs = qobject_cast<QTabBar*>(&control)) {
            tabs->setCurrentIndex(m_random.bounded(tabs->count()));
        } else if (qobject_cast<QComboBox*>(&control) != nullptr) {
            press(control, std::array{Qt::Key_Home, Qt::Key_Down, Qt::Key_Up}.at(m_random.bounded(3)));
        } else if (qobject_cast<QAbstractItemView*>(&control) != nullptr) {
            press(control, oneIn(2) ? Qt::Key_PageDown : Qt::Key_Down);
        } else if (auto* box = qobject_cast<QLineEdit*>(&control)) {
            box->selectAll();
            box->insert(std::array{"", "cache", "64", "8k", "0", "<b>&"}.at(m_random.bounded(6)));
            emit box->editingFinished();
        } else {
            return false;
        }
        return true;
    }

    QMainWindow* m_window;
    QRandomGenerator m_random;
    QString m_screen;
    int m_stay = 0;
    std::map<QString, int> m_stepsIn;
};

void reportIdle(const QWidget& window)
{
    const auto wait = [](std::chrono::milliseconds time) {
        QEventLoop loop;
        QTimer::singleShot(time, &loop, &QEventLoop::quit);
        loop.exec();
    };
    for (const char* tab : kTabs) {
        showTab(window, tab);
        wait(1s);
        const std::clock_t before = std::clock();
        wait(2s);
        fmt::print("Idle on {}: {:.3f}% of a core\n", tab, 50.0 * sim::real(std::clock() - before) / CLOCKS_PER_SEC);
    }
}

void reportStalls(const std::map<QString, std::vector<double>>& times)
{
    std::vector<double> all;
    std::multimap<double, QString, std::greater<>> byMedian;
    std::multimap<double, QString, std::greater<>> byWorst;
    for (const auto& [name, each] : times) {
        all.append_range(each);
        byMedian.emplace(bench::quantile(each, 0.5), name);
        byWorst.emplace(bench::quantile(each, 1), name);
    }
    fmt::print("{} steps of {} kinds: median {:.0f} ms, 99th percentile {:.0f} ms; {} over 100 ms\n", all.size(),
               times.size(), bench::quantile(all, 0.5), bench::quantile(all, 0.99),
               std::ranges::count_if(all, [](double time) { return time > 100; }));
    for (const auto& [title, slowest] : {std::pair("median", byMedian), {"worst", byWorst}}) {
        fmt::print("The slowest, by their {}:\n", title);
        for (const QString& name : slowest | std::views::values | std::views::take(8)) {
            const std::vector<double>& each = times.at(name);
            fmt::print("  {}: median {:.0f} ms, worst {:.0f} ms, of {}\n", name.toStdString(),
                       bench::quantile(each, 0.5), bench::quantile(each, 1), each.size());
        }
    }
}

/// Resident memory includes freed pages and mapped files. The heap in use and the objects tell what is being kept.
void reportMemory(const QWidget& window, std::chrono::seconds elapsed)
{
    fmt::print("After {} s: {} resident", elapsed.count(), sim::formatBytes(sim::residentMemory()));
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    fmt::print(", {} of heap in use", sim::formatBytes(sim::real(heap.uordblks + heap.hblkhd)));
#endif
    fmt::print(", {} widgets, {} objects\n", QApplication::allWidgets().size(), window.findChildren<QObject*>().size());
    std::fflush(stdout);
}

void use(QMainWindow& window, std::chrono::seconds length, quint32 seed, int pause)
{
    User user(window, seed);
    std::map<QString, std::vector<double>> times;
    // On a shared machine, a step may also be slow because the processor was taken away.
    double busiest = 0;
    for (int part = 1; part <= 12; ++part) {
        for (const QDeadlineTimer end(length / 12); !end.hasExpired();) {
            QString name;
            const std::clock_t before = std::clock();
            const double first = bench::milliseconds([&] {
                name = user.step();
                turn();
            });
            busiest = std::max(busiest, std::min(first, 1e3 * sim::real(std::clock() - before) / CLOCKS_PER_SEC));
            times[name].push_back(std::max(first, linger(window, pause)));
        }
        user.goHome();
        linger(window, pause);
        reportMemory(window, length * part / 12);
    }
    user.reportPlaces();
    reportStalls(times);
    fmt::print("No step was busy for more than {:.0f} ms\n", busiest);
}

} // namespace

int main(int argc, char** argv)
try {
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const QTemporaryDir data;
    qputenv("HEADROOM_DATA_DIR", data.path().toUtf8());
    const app::Library library = app::Library::standard();
    app::Learner learner(library, 1);
    learner.open("Learner");
    ui::MainWindow window(learner, {HEADROOM_BIN});
    window.setGeometry(0, 0, 1920, 1080);
    window.show();
    reportIdle(window);
    use(window, std::chrono::minutes(arguments.value(1, "2").toInt()), arguments.value(2, "1").toUInt(),
        arguments.value(3, "100").toInt());
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return sim::ExitFailed;
}
