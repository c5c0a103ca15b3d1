#include "ui/start_up.h"

#include "app/own_banks/bank_store.h"
#include "app/preferences.h"
#include "sim/error.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QThread>

#include <future>

namespace ui {

int runApplication(int argc, char** argv, const std::function<void()>& onReady)
{
    QCoreApplication::setApplicationName("Headroom");
    QCoreApplication::setApplicationVersion(HEADROOM_VERSION);
    QCommandLineParser flags;
    flags.addHelpOption();
    flags.addVersionOption();
    flags.addPositionalArgument(
        "file", "A model's config.json, a scenario or a result, to open in the lab; a lesson; or questions, to import",
        "[file]");
    flags.parse(QStringList(argv, argv + argc));
    if (flags.isSet("help") || flags.isSet("version")) {
        flags.process(QCoreApplication(argc, argv)); // It needs no display, and exits.
    }

    // The bank is read while Qt starts and the profile is read. Qt takes the first thread that asks for the main one.
    std::ignore = QThread::currentThread();
    std::future<app::Library> reading = std::async(std::launch::async, [] {
        app::Library library = app::Library::standard();
        app::backUpBanks(library.ownFolder(), app::Moment::of(QDateTime::currentDateTime()).day());
        return library;
    });
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("app.headroom.Headroom");
    QApplication::setWindowIcon(QIcon(":/icon/headroom.png"));
    if (onReady) {
        onReady();
    }

    // An unknown flag exits at once, and must not leave the reader running.
    if (QApplication::arguments().size() > 1) {
        reading.wait();
    }
    flags.process(application);

    try {
        app::OpenedProfile profile = app::openProfile(app::lastProfile());
        const app::Library library = reading.get();
        app::Learner learner(library, QRandomGenerator::global()->generate());
        learner.take(std::move(profile));
        MainWindow window(learner);
        for (const QString& path : flags.positionalArguments()) {
            window.openFile(path);
        }
        window.show();
        return QApplication::exec();
    } catch (const sim::InputError& error) {
        QMessageBox::critical(nullptr, "Headroom", QString(error.what()).toHtmlEscaped());
        return sim::ExitFailed;
    }
}

} // namespace ui
