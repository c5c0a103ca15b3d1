#include "ui/lab/deployments_dialog.h"

#include "app/files.h"
#include "app/lab/chart_data.h"
#include "sim/explain/summary.h"
#include "ui/theme/theme.h"
#include "ui/widgets/text_table.h"

#include <QButtonGroup>

#include <ranges>

namespace ui {
namespace {

using app::toQt;

TextTable* makeTable()
{
    QList<std::pair<QString, double>> columns;
    for (const std::string& title : app::deploymentTitles()) {
        columns.emplace_back(toQt(title), columns.isEmpty() ? 0 : 7.5);
    }
    return new TextTable(DeploymentsDialog::tr("Set-ups, smallest first"), "deployments", columns);
}

} // namespace

DeploymentsDialog::DeploymentsDialog(app::LabSession& session, QWidget* parent)
    : Dialog(tr("Smallest set-up"), parent),
      m_session(&session),
      m_table(makeTable()),
      m_notes(new Label("muted", {}, "deploymentNotes")),
      m_use(makeButton(tr("Use it"), "useDeployment", "primary"))
{
    const sim::Scenario& scenario = session.scenario();
    auto* load =
        new Label("strong", tr("%1, for %2").arg(toQt(scenario.model.name), toQt(sim::sequencesSummary(scenario))),
                  "deploymentLoad");
    auto* order = new Label(
        "muted", tr("The fewest GPUs come first, then the least memory. Headroom is for each GPU, and "
                    "a token's time is with the whole load in the cache and no prompt being read. Simulated."));
    m_notes->reserveLines(3);
    m_use->setDefault(true);
    connect(m_use, &QPushButton::clicked, this, &DeploymentsDialog::useChosen);
    connect(m_table, &TextTable::doubleClicked, this, &DeploymentsDialog::useChosen);
    connect(m_table, &TextTable::rowChosen, this, &DeploymentsDialog::showNotes);
    setContent(column({column({load, order}, 0.1), makeRoundingButtons(), {m_table, 1}, m_notes}, 0.7),
               {makeCloseButton(tr("Close")), m_use});
    resize(em(58), std::min(parent->window()->height() - em(4), em(42)));
    search(sim::Rounding::None);
    m_table->setFocus();
}

QLayout* DeploymentsDialog::makeRoundingButtons()
{
    QBoxLayout* buttons = row({}, 0.35);
    auto* group = new QButtonGroup(this);
    for (const sim::RoundingInfo& each : sim::kRoundings) {
        QPushButton* button = makeButton(each.name, each.key, "chip");
        button->setCheckable(true);
        button->setChecked(each.rounding == sim::Rounding::None);
        group->addButton(button, static_cast<int>(each.rounding));
        buttons->addWidget(button);
    }
    buttons->addStretch();
    connect(group, &QButtonGroup::idClicked, this, [this](int id) { search(static_cast<sim::Rounding>(id)); });
    return buttons;
}

void DeploymentsDialog::search(sim::Rounding rounding)
{
    m_found = sim::smallestDeployments(m_session->scenario(), rounding);
    m_notes->setPlain(
        tr("No GPU holds this load in one engine. Try fewer bits, lift any limit in Settings, or lower the "
           "batch and run several engines."));
    m_use->setEnabled(!m_found.empty());
    m_table->setRows(m_found.size(),
                     [this](int line, int cell) { return toQt(app::deploymentCells(m_found.at(line)).at(cell)); });
}

void DeploymentsDialog::showNotes(int row)
{
    auto notes = m_found.at(row).notes | std::views::transform(toQt) | std::ranges::to<QStringList>();
    m_notes->setPlain(notes.join(' '));
}

void DeploymentsDialog::useChosen()
{
    m_session->setScenario(m_found.at(m_table->currentIndex().row()).scenario);
    accept();
}

} // namespace ui
