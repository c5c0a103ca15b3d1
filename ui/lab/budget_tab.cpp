#include "ui/lab/budget_tab.h"

#include "app/files.h"
#include "app/lab/chart_data.h"
#include "sim/text.h"
#include "ui/charts/sweep_chart.h"
#include "ui/lab/deployments_dialog.h"
#include "ui/lab/remedies_dialog.h"
#include "ui/lab/slider_grid.h"
#include "ui/lab/verdict_view.h"

namespace ui {
namespace {

using app::toQt;

StackedBar barOf(const sim::Scenario& scenario, const sim::Stack& stack, const QString& name, bool faded)
{
    const QString usable = toQt(sim::formatBytes(stack.usable));
    const sim::Bytes visible = sim::visibleMemory(scenario.gpu);
    StackedBar bar{.name = name,
                   .total = toQt(sim::formatBytes(stack.total())),
                   .limit = stack.usable / sim::kGib,
                   .limitName = BudgetTab::tr("%1 usable").arg(usable),
                   .faded = faded};
    if (scenario.limitGib && stack.usable + 1 > *scenario.limitGib * sim::kGib) {
        bar.limitName = BudgetTab::tr("%1 allowed").arg(usable);
    } else if (stack.usable < visible) {
        bar.limitName = BudgetTab::tr("%1 usable of %2").arg(usable, toQt(sim::formatBytes(visible)));
    }
    for (const sim::Bytes part : stack.parts) {
        bar.values << part / sim::kGib;
    }
    return bar;
}

} // namespace

BudgetTab::BudgetTab(app::LabSession& session, const char* name, sim::Use use, const Segments& segments,
                     std::vector<sim::FieldId> sliders, Banner* banner)
    : LabTab(session, name, use),
      m_segments(segments),
      m_verdict(new VerdictView),
      m_makeItFit(makeButton(tr("Make it fit"), "makeItFit")),
      m_smallest(makeButton(tr("Smallest set-up"), "smallestSetup")),
      m_budget(new BudgetChart("budgetChart", segments)),
      m_sweep(new SweepChart(segments)),
      m_picture(makeGroup(column({m_verdict, m_budget, {m_sweep, 1}}))),
      m_sliders(new SliderGrid(session, use, std::move(sliders), banner)),
      m_workings(new WorkingView)
{
    m_budget->setAccessibleName(tr("Memory budget"));
    m_verdict->addButton(m_makeItFit);
    connect(m_makeItFit, &QPushButton::clicked, this,
            [this, &session, use] { (new RemediesDialog(session, use, this))->open(); });
    m_verdict->addButton(m_smallest);
    m_smallest->setToolTip(tr("Find the fewest GPUs of each kind that hold this batch at this length"));
    connect(m_smallest, &QPushButton::clicked, this,
            [this, &session] { (new DeploymentsDialog(session, this))->open(); });
    setLayout(row({makeScroller(column({{m_picture, 1}, m_sliders, m_workings}))}));
}

Picture BudgetTab::picture() const
{
    return {m_picture, toQt(summary()), m_segments()};
}

app::Table BudgetTab::figures() const
{
    return app::tableOf(m_sweep->sweep(), use());
}

void BudgetTab::refresh()
{
    const sim::Scenario& scenario = session().scenario();
    const auto stack = sim::stackOf(scenario, use());
    QList<StackedBar> bars;
    const sim::Scenario* before = session().before();
    if (const auto earlier = before != nullptr ? sim::stackOf(*before, use()) : std::nullopt) {
        bars << barOf(*before, *earlier, session().beforeName(), true);
    }
    sim::FieldId along = m_sliders->active();
    if (stack) {
        bars << barOf(scenario, *stack, session().name(), false);
        m_workings->showWorkings(workings());
        if (std::exchange(m_followed, along) != along) {
            m_workings->choose(partMovedBy(along));
        }
    } else if (along != sim::FieldId::Gpus && along != sim::FieldId::Pp) {
        along = sim::FieldId::Tp;
    }
    m_verdict->showVerdict(stack ? session().judged(verdict()) : verdict());
    m_makeItFit->setVisible(stack && stack->total() > stack->usable);
    m_smallest->setVisible(use() == sim::Use::Inference && !session().situation());
    m_workings->setVisible(stack.has_value());
    m_budget->setBudgets(bars);
    m_sweep->setSweep(sim::sweepMemory(scenario, along, use()));
    m_sliders->refresh();
}

} // namespace ui
