#include "app/bank/bank.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QRandomGenerator>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Headroom");
    QApplication::setApplicationVersion(HEADROOM_VERSION);
    QCommandLineParser flags;
    flags.addHelpOption();
    flags.addVersionOption();
    flags.addPositionalArgument("file", "A model's config.json, a scenario or a result, to open in the lab", "[file]");
    flags.process(application);

    app::Bank bank = app::builtInBank();
    if (bank.questions.empty()) {
        QMessageBox::critical(nullptr, "Headroom", "No question passes its checks. Run \"headroom-cli bank check\".");
        return sim::ExitFailed;
    }
    ui::MainWindow window(std::move(bank.questions), QRandomGenerator::global()->generate());
    for (const QString& path : flags.positionalArguments()) {
        window.openFile(path);
    }
    window.show();
    return QApplication::exec();
}
