#include "ui/lab/lab_menu.h"

#include "app/files.h"
#include "app/lab/scenario_file.h"
#include "app/markdown.h"
#include "ui/charts/picture_file.h"
#include "ui/lab/figures_dialog.h"
#include "ui/lab/lab_tab.h"
#include "ui/theme/page_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/slow_work.h"

#include <QTextBrowser>

namespace ui {

LabMenu::LabMenu(app::LabSession& session, std::function<LabTab*()> currentTab, Banner* banner, QWidget* lab)
    : QMenu(lab), m_currentTab(std::move(currentTab)), m_banner(banner)
{
    QAction* undo = add(tr("Undo"), "undo", QKeySequence::Undo, [&session] { session.undo(); });
    QAction* redo = add(tr("Redo"), "redo", Qt::CTRL | Qt::Key_Y, [&session] { session.redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
    QAction* pin = add({}, "pin", Qt::CTRL | Qt::Key_P, [&session] { session.setPinned(!session.pinned()); });
    addSeparator();
    add(tr("Open…"), "open", QKeySequence::Open, [this] { emit openRequested(); });
    add(tr("Save the scenario…"), "saveScenario", QKeySequence::Save, [this, &session] {
        save(tr("Save the scenario"), tr("Scenario"), tr("Scenario (*.toml)"), [&session](const QString& path) {
            return [path, scenario = session.scenario()] { app::saveScenario(path, scenario); };
        });
    });
    addSeparator();
    add(tr("Show the chart's figures"), "showFigures", Qt::CTRL | Qt::Key_D, [this] { showFigures(); });
    add(tr("Export the chart…"), "exportChart", Qt::CTRL | Qt::Key_E, [this] { exportChart(); });
    add(tr("Export its figures…"), "exportFigures", {}, [this] { exportFigures(); });
    addSeparator();
    add(tr("Assumptions"), "assumptions", Qt::SHIFT | Qt::Key_F1, [this] { showAssumptions(); });

    const auto refresh = [=, &session] {
        undo->setEnabled(session.canUndo());
        redo->setEnabled(session.canRedo());
        pin->setText(session.pinned() ? tr("Unpin") : tr("Pin, to compare against"));
    };
    connect(&session, &app::LabSession::changed, this, refresh);
    refresh();
}

QAction* LabMenu::add(const QString& text, const char* name, const QKeySequence& keys, const std::function<void()>& run)
{
    QAction* action = addAction(text, keys, this, run);
    action->setObjectName(name);
    parentWidget()->addAction(action);
    return action;
}

void LabMenu::save(const QString& title, const QString& name, const QString& filter,
                   const std::function<Writer(const QString&)>& prepare)
{
    askToSave(parentWidget(), title, name, filter, [this, prepare](const QString& path) {
        startWork({tr("Saving…"), [write = prepare(path)](const app::Progress&) { write(); }, [] {}}, m_banner);
    });
}

void LabMenu::exportChart()
{
    if (m_currentTab()->picture().chart == nullptr) {
        sayThereIsNoChart();
        return;
    }
    save(tr("Export the chart"), tr("Chart"), tr("PNG image (*.png);;PDF (*.pdf)"),
         [picture = m_currentTab()->picture()](const QString& path) { return drawForFile(path, picture); });
}

void LabMenu::showFigures()
{
    if (const app::Table figures = m_currentTab()->figures(); !figures.empty()) {
        (new FiguresDialog(m_currentTab()->picture().caption, figures, parentWidget()))->open();
    } else {
        sayThereIsNoChart();
    }
}

void LabMenu::exportFigures()
{
    if (const app::Table figures = m_currentTab()->figures(); !figures.empty()) {
        save(tr("Export the chart's figures"), tr("Figures"), tr("CSV (*.csv)"),
             [figures](const QString& path) { return [path, figures] { app::writeText(path, app::toCsv(figures)); }; });
    } else {
        sayThereIsNoChart();
    }
}

void LabMenu::sayThereIsNoChart()
{
    m_banner->say(tr("This tab has no result yet. Try again once it shows one."));
}

void LabMenu::showAssumptions()
{
    auto* text = new QTextBrowser;
    text->setObjectName("assumptionsText");
    text->setAccessibleName(tr("Assumptions"));
    setPageStyle(*text->document());
    text->setHtml(app::toQt(app::htmlOfMarkdown(app::readText(":/assumptions.md"))));
    auto* dialog = new Dialog(tr("Assumptions"), parentWidget());
    dialog->setContent(text, {dialog->makeCloseButton(tr("Close"))});
    dialog->resize(em(52), parentWidget()->window()->height() - em(5));
    dialog->open();
}

} // namespace ui
