// How soon the window shows, beside an empty Qt window, and how long each of the lab's steps holds it up at 1920x1080.

#include "app/bank/bank.h"
#include "app/files.h"
#include "sim/catalogue.h"
#include "sim/model/config.h"
#include "tests/bench/timing.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTabBar>
#include <QTemporaryDir>
#include <QThread>
#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace {

using bench::kFrameMs;
using bench::milliseconds;
using bench::quantile;
using bench::settle;

void timeStartUp()
{
    std::array<std::vector<double>, 3> times;
    for (int turn = 0; turn < 21; ++turn) {
        const QTemporaryDir data;
        times[0].push_back(bench::launch("bench_empty_window", data.path()));
        times[1].push_back(bench::launch("bench_first_paint", data.path()));
        times[2].push_back(bench::launch("bench_first_paint", data.path()));
    }
    const double empty = quantile(times[0], 0.5);
    fmt::print("Start-up: {:.2f} times an empty window's {:.0f} ms, and {:.2f} times on the first launch\n",
               quantile(times[2], 0.5) / empty, empty, quantile(times[1], 0.5) / empty);
}

void timeSliders(const QWidget& lab)
{
    auto* tabs = lab.findChild<QTabBar*>();
    for (int tab = 0; tab < tabs->count(); ++tab) {
        tabs->setCurrentIndex(tab);
        settle();
        std::vector<double> times;
        for (QSlider* slider : lab.findChildren<QSlider*>()) {
            const int start = slider->value();
            for (int step = 1; slider->isVisible() && step <= 3 * (slider->maximum() + 1); ++step) {
                times.push_back(milliseconds([&] {
                    slider->setValue((start + step) % (slider->maximum() + 1));
                    settle();
                }));
            }
        }
        if (!times.empty()) {
            fmt::print("{} tab, a slider step: median {:.1f} ms, 99th percentile {:.1f} ms ({:.2f} of a 60 Hz frame)\n",
                       tabs->tabText(tab).toStdString(), quantile(times, 0.5), quantile(times, 0.99),
                       quantile(times, 0.99) / kFrameMs);
        }
    }
}

/// Prints the longest that the window waits: for the step itself, or for whatever follows within half a second.
void timeStep(const QWidget& lab, const std::string& name, const std::function<void()>& step)
{
    double longest = milliseconds([&] {
        step();
        settle();
    });
    for (int turn = 0; turn < 50; ++turn) {
        QThread::msleep(10);
        longest = std::max(longest, milliseconds(settle));
    }
    fmt::print("{}: {:.1f} ms ({:.2f} frames)\n", name, longest, longest / kFrameMs);
    for (QDialog* dialog : lab.findChildren<QDialog*>()) {
        dialog->close();
    }
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void timeFilesAndDialogs(ui::MainWindow& window, const QTemporaryDir& folder)
{
    const QWidget& lab = *window.findChild<QWidget*>("lab");
    const auto timeSaving = [&](const char* action, const std::string& file) {
        lab.findChild<QAction*>(action)->trigger();
        settle();
        const QString path = folder.filePath(app::toQt(file));
        timeStep(lab, "Writing " + file, [&] { emit lab.findChild<QFileDialog*>()->fileSelected(path); });
    };
    lab.findChild<QTabBar*>()->setCurrentIndex(0);
    app::writeText(folder.filePath("config.json"), sim::configText(*sim::findModel("Qwen3-235B-A22B")));
    timeStep(lab, "Opening a config", [&] { window.openFile(folder.filePath("config.json")); });
    for (const int batch : {64, 640}) {
        auto* box = lab.findChild<QLineEdit*>("batchValue");
        box->selectAll();
        box->insert(QString::number(batch));
        emit box->editingFinished();
        for (const char* name : {"makeItFit", "smallestSetup"}) {
            auto* button = lab.findChild<QPushButton*>(name);
            timeStep(lab, fmt::format("{} at batch {}", button->text().toStdString(), batch), [&] { button->click(); });
        }
    }
    timeStep(lab, "Showing the figures", [&] { lab.findChild<QAction*>("showFigures")->trigger(); });
    timeSaving("exportChart", "chart.png");
    timeSaving("exportChart", "chart.pdf");
    timeSaving("exportFigures", "chart.csv");

    lab.findChild<QPushButton*>("reset")->click();
    std::mt19937 random(1);
    for (const int rows : {10'000, 100'000, 1'000'000}) {
        std::string trace;
        for (int row = 0; row < rows; ++row) {
            trace += fmt::format("{},{}\n", 1 + random() % 3000, 1 + random() % 900);
        }
        app::writeText(folder.filePath("trace.csv"), trace);
        timeStep(lab, fmt::format("Opening {} requests", rows), [&] { window.openFile(folder.filePath("trace.csv")); });
        timeSaving("saveScenario", fmt::format("{}-requests.toml", rows));
    }
    timeStep(lab, "Playing the maps", [&] { lab.findChild<QPushButton*>("play")->click(); });
}

} // namespace

int main(int argc, char** argv)
try {
    const QApplication application(argc, argv);
    timeStartUp();
    const QTemporaryDir data;
    qputenv("HEADROOM_DATA_DIR", data.path().toUtf8());
    const app::Library library(app::kBuiltInBank);
    app::Learner learner(library, 1);
    ui::MainWindow window(learner);
    window.setGeometry(0, 0, 1920, 1080);
    window.show();
    window.findChild<QPushButton*>("showLab")->click();
    for (int turn = 0; turn < 30; ++turn) {
        QThread::msleep(10);
        settle();
    }
    timeSliders(*window.findChild<QWidget*>("lab"));
    timeFilesAndDialogs(window, data);
} catch (const std::exception& error) {
    std::puts(error.what());
    return sim::ExitFailed;
}
