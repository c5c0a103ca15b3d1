// The study screens at 1920x1080, with the built-in bank and 2,000 answers, and with 10,000 questions and 200,000.

#include "app/bank/bank.h"
#include "app/files.h"
#include "tests/bench/timing.h"
#include "ui/main_window.h"
#include "ui/profile/profile_menu.h"
#include "ui/study/option_card.h"

#include <QDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTabBar>
#include <QTemporaryDir>
#include <QThread>
#include <fmt/format.h>

using bench::milliseconds;
using bench::quantile;
using bench::settle;

namespace {

/// Beyond the first, the copies of the bank are the user's own. The answers are five minutes apart.
void fillDataFolder(const QString& folder, int copies, int answers)
{
    static const QRegularExpression id(R"re((\[\[question\]\]\nid = "[^"]+))re");
    QDir().mkpath(folder + "/banks");
    for (int copy = 1; copy < copies; ++copy) {
        QString text;
        for (const QString& file : app::bankFiles(app::kBuiltInBank)) {
            text += app::toQt(app::readText(file)).replace(id, QString("\\1-%1").arg(copy)) + '\n';
        }
        app::writeText(QString("%1/banks/copy-%2.toml").arg(folder).arg(copy), text.toStdString());
    }
    const app::Library library = app::Library::standard();
    std::mt19937 random(1);
    app::Log log;
    for (std::int64_t age = answers; age > 0; --age) {
        log.answers.push_back({{QDateTime::currentMSecsSinceEpoch() - age * 300'000},
                               library.entries()[random() % library.entries().size()].id,
                               random() % 4 > 0,
                               random() % 10 == 0,
                               app::Mode::Practice,
                               static_cast<int>(random() % 120'000),
                               "an-option"});
    }
    app::Learner learner(library, 1);
    learner.open("Learner");
    learner.save(std::move(log));
    fmt::print("{} questions and drills, {} answers\n", library.entries().size(), learner.record().answers().size());
}

void timeStartUp(const QString& used)
{
    std::array<std::vector<double>, 3> times;
    for (int turn = 0; turn < 11; ++turn) {
        const QTemporaryDir fresh;
        times[0].push_back(bench::launch("bench_first_paint", fresh.path()));
        times[1].push_back(bench::launch("bench_first_paint", fresh.path()));
        times[2].push_back(bench::launch("bench_first_paint", used));
    }
    const double own = quantile(times[2], 0.5);
    fmt::print("Start-up: {:.0f} ms, {:.2f} times a first launch and {:.2f} times a second launch of a new profile\n",
               own, own / quantile(times[0], 0.5), own / quantile(times[1], 0.5));
}

void report(const char* name, const std::vector<double>& times)
{
    fmt::print("{}: median {:.1f} ms, 95th percentile {:.1f} ms ({:.2f} of a 60 Hz frame), worst {:.1f} ms\n", name,
               quantile(times, 0.5), quantile(times, 0.95), quantile(times, 0.95) / bench::kFrameMs,
               quantile(times, 1));
}

double timeClick(const QWidget& window, const char* name)
{
    return milliseconds([&] {
        window.findChild<QPushButton*>(name)->click();
        settle();
    });
}

void timeRound(ui::MainWindow& window, const app::Library& library)
{
    app::Entries entries;
    for (std::size_t index = 0; index < library.entries().size(); index += library.entries().size() / 100) {
        entries.push_back(&library.entries()[index]);
    }
    window.startRound(entries);
    std::vector<double> reveals;
    std::vector<double> questions;
    for (std::size_t left = entries.size() - 1; left > 0; --left) {
        for (ui::OptionCard* card : window.findChildren<ui::OptionCard*>()) {
            if (!window.findChild<QPushButton*>("advance")->isEnabled()) {
                card->click();
            }
        }
        settle();
        reveals.push_back(timeClick(window, "advance"));
        questions.push_back(timeClick(window, "advance"));
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    report("The next question", questions);
    report("Storing an answer and its reveal", reveals);
}

std::vector<double> timeTyping(QLineEdit& box)
{
    std::vector<double> times;
    for (const QString query : {"kv cache memory", "triton queue", "the team learning rate", "zebra", "a e i o"}) {
        for (int typed = 1; typed <= query.size(); ++typed) {
            times.push_back(milliseconds([&] {
                box.setText(query.left(typed));
                settle();
            }));
        }
    }
    return times;
}

void timeExam(const QWidget& window)
{
    fmt::print("Opening Mock exam: {:.0f} ms\n", timeClick(window, "showExam"));
    const QWidget& screen = *window.findChild<QWidget*>("exam");
    fmt::print("Starting an exam: {:.0f} ms\n", timeClick(screen, "start"));
    std::vector<double> choices;
    std::vector<double> questions;
    while (screen.findChild<QPushButton*>("confirm") == nullptr) {
        choices.push_back(milliseconds([&] {
            screen.findChild<ui::OptionCard*>()->click();
            settle();
        }));
        questions.push_back(timeClick(screen, "next"));
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    report("Storing a choice in an exam", choices);
    report("The next question of an exam", questions);
    fmt::print("Marking an exam: {:.0f} ms\n", timeClick(screen, "confirm"));
}

void timeReference(const QWidget& window)
{
    fmt::print("Opening the reference: {:.0f} ms\n", timeClick(window, "reference"));
    window.findChild<QDialog*>()->findChild<QTabBar*>()->setCurrentIndex(1);
    report("A glossary keystroke", timeTyping(*window.findChild<QLineEdit*>("glossarySearch")));
    window.findChild<QDialog*>()->reject();
}

/// The longest that the window waits, until the profile has been read and is on show.
double timeSwitch(const QWidget& window)
{
    double longest = milliseconds([&] { window.findChild<ui::ProfileMenu*>()->switchTo("Learner"); });
    while (window.findChild<QWidget*>("waiting") != nullptr) {
        QThread::msleep(5);
        longest = std::max(longest, milliseconds(settle));
    }
    return longest;
}

void timeProfile(const QWidget& window, const app::Learner& learner)
{
    const QTemporaryDir out;
    fmt::print("Exporting progress: {:.0f} ms\n",
               milliseconds([&] { learner.exportProgress(out.filePath("progress.sqlite")); }));
    fmt::print("Exporting the history: {:.0f} ms\n",
               milliseconds([&] { learner.exportHistory(out.filePath("history.csv")); }));
    double longest = 0;
    const double whole = milliseconds([&] { longest = timeSwitch(window); });
    fmt::print("Opening a profile: {:.0f} ms, of which the window waits for at most {:.0f} ms\n", whole, longest);
}

void timeWindow()
{
    const app::Library library = app::Library::standard();
    app::Learner learner(library, 1);
    learner.open("Learner");
    ui::MainWindow window(learner);
    window.setGeometry(0, 0, 1920, 1080);
    window.show();
    for (int turn = 0; turn < 30; ++turn) {
        QThread::msleep(10);
        settle();
    }
    fmt::print("Opening Progress: {:.0f} ms\n", timeClick(window, "showProgress"));
    fmt::print("Opening Practice: {:.0f} ms\n", timeClick(window, "showPractice"));
    fmt::print("Opening Questions: {:.0f} ms\n", timeClick(window, "showQuestions"));
    report("A search keystroke", timeTyping(*window.findChild<QLineEdit*>("search")));
    timeRound(window, library);
    fmt::print("Back to Today: {:.0f} ms\n", timeClick(window, "showToday"));
    timeExam(window);
    timeReference(window);
    if (QFile status("/proc/self/status"); status.open(QIODevice::ReadOnly)) {
        fmt::print("Peak memory: {}\n",
                   QString(status.readAll()).section("VmHWM:", 1).section('\n', 0, 0).trimmed().toStdString());
    }
    timeProfile(window, learner);
}

} // namespace

int main(int argc, char** argv)
try {
    const QApplication application(argc, argv);
    // The window is timed in a process of its own, so that making the data does not count toward its memory.
    if (argc > 1) {
        timeWindow();
        return 0;
    }
    for (const auto& [copies, answers] : {std::pair(1, 2'000), {20, 200'000}}) {
        const QTemporaryDir folder;
        qputenv("HEADROOM_DATA_DIR", folder.path().toUtf8());
        fillDataFolder(folder.path(), copies, answers);
        timeStartUp(folder.path());
        std::fflush(stdout);
        if (QProcess::execute(QApplication::applicationFilePath(), {"window"}) != 0) {
            return sim::ExitFailed;
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return sim::ExitFailed;
}
