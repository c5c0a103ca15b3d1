// What a lecturer waits for: each press of the clicker through every built-in lesson, opening and printing a lesson,
// and changing a bank in the window. The audience has a 3840x2160 screen, and the presenter's view is painted too, on
// one of 1920x1080. Neither needs a display.

#include "app/bank/bank.h"
#include "app/files.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_file.h"
#include "tests/bench/timing.h"
#include "ui/main_window.h"
#include "ui/present/stage.h"
#include "ui/print/pdf_file.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QThread>
#include <fmt/format.h>

namespace {

void timePresses(const app::Library& library)
{
    const QTemporaryDir noProbes;
    QWidget home;
    std::vector<double> starts;
    std::vector<double> presses;
    for (const QString& file : app::builtInLessonFiles()) {
        std::unique_ptr<ui::Stage> stage;
        starts.push_back(bench::milliseconds([&] {
            stage = std::make_unique<ui::Stage>(app::presentedSteps(app::loadLesson(file, library)),
                                                app::ProbeSetup{noProbes.path()}, &home);
            bench::settle();
        }));
        if (stage->audience().size() != QSize(3840, 2160) || !stage->presenter().isVisible()) {
            throw std::runtime_error("The two screens were not set up.");
        }
        while (!stage->presentation().atEnd()) {
            presses.push_back(bench::milliseconds([&] {
                stage->press(Qt::Key_PageDown);
                bench::settle();
            }));
        }
    }
    fmt::print("Reading a lesson and showing its title: median {:.0f} ms, slowest {:.0f} ms\n",
               bench::quantile(starts, 0.5), bench::quantile(starts, 1));
    fmt::print(
        "{} presses at 4K: median {:.0f} ms, 95th percentile {:.0f} ms, slowest {:.0f} ms; the target is 100 ms\n",
        presses.size(), bench::quantile(presses, 0.5), bench::quantile(presses, 0.95), bench::quantile(presses, 1));
}

void timePrinting(const app::Library& library, std::size_t questions)
{
    const QTemporaryDir folder;
    const QString file = folder.filePath("a.lesson");
    const QString pdf = folder.filePath("a.pdf");
    app::Entries entries;
    while (entries.size() < questions) {
        entries.push_back(&library.entries().at(37 * entries.size() % library.entries().size()));
    }
    app::saveLesson(file, app::lessonOf(library, entries, "Quiz"));
    app::Lesson lesson;
    const double opening = bench::milliseconds([&] { lesson = app::loadLesson(file, library); });
    const auto handout = [&](auto make) {
        return bench::milliseconds([&] { ui::saveHandout(pdf, make(lesson, app::Version::B), QPageSize::A4); });
    };
    fmt::print("A lesson of {} questions: opening {:.0f} ms; on a thread, worksheet {:.0f} ms, key {:.0f} ms, slides "
               "{:.0f} ms\n",
               questions, opening, handout(app::worksheetOf), handout(app::answerKeyOf),
               bench::milliseconds([&] { ui::saveSlides(pdf, lesson); }));
}

void timeBankChanges(int questions)
{
    const QTemporaryDir data;
    qputenv("HEADROOM_DATA_DIR", data.path().toUtf8());
    std::string csv = "question,A,B,answer\n";
    for (int number = 0; number < questions; ++number) {
        csv += fmt::format("Service {0} runs out of memory. What helps?,Setting {0},Another GPU,A\n", number);
    }
    app::writeText(data.filePath("quiz.csv"), csv);
    const app::Library library = app::Library::standard();
    app::Learner learner(library, 1);
    learner.open("Lecturer");
    ui::MainWindow window(learner, {data.path()});
    window.show();
    window.openFile(data.filePath("quiz.csv"));
    bench::settle();
    double longest = 0;
    const auto waitUntil = [&](const std::function<bool()>& finished) {
        for (; !finished(); QThread::msleep(1)) {
            longest = std::max(longest, bench::milliseconds([] {
                                   QApplication::processEvents();
                                   QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                               }));
        }
    };
    fmt::print("A bank of {} questions:", questions);
    for (const auto& [name, doing] :
         {std::pair("confirmImport", "importing"), {"removeQuestion", "deleting one"}, {"undoChange", "undoing"}}) {
        auto* button = window.findChild<QPushButton*>(name);
        waitUntil([&] { return button->isEnabled(); });
        fmt::print(" {} {:.0f} ms;", doing, bench::milliseconds([&] {
                       button->click();
                       waitUntil([&] { return window.findChild<QWidget*>("waiting") == nullptr; });
                   }));
    }
    if (std::ranges::count_if(learner.library().entries(), &app::Entry::own) != questions) {
        throw std::runtime_error("The bank does not hold every question.");
    }
    fmt::print(" the window stood still for at most {:.0f} ms\n", longest);
}

} // namespace

int main(int argc, char** argv)
try {
    QDir::setCurrent(HEADROOM_BENCH_DATA);
    qputenv("QT_QPA_PLATFORM", "offscreen:configfile=screens-4k.json");
    const QApplication application(argc, argv);
    ui::applyLook({.textSize = ui::textSizeFor({1920, 1080})});
    const app::Library library(app::kBuiltInBank);
    timePresses(library);
    for (const std::size_t questions : {20, 200}) {
        timePrinting(library, questions);
    }
    for (const int questions : {1000, 10'000}) {
        timeBankChanges(questions);
    }
} catch (const std::exception& error) {
    std::puts(error.what());
    return sim::ExitFailed;
}
