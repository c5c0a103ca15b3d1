#include "ui/lab/memory_tab.h"

#include "app/files.h"
#include "sim/explain/arithmetic.h"
#include "sim/limits.h"
#include "sim/text.h"
#include "ui/charts/budget_chart.h"
#include "ui/charts/drawing.h"
#include "ui/charts/sweep_chart.h"
#include "ui/lab/slider_grid.h"
#include "ui/lab/verdict_view.h"
#include "ui/lab/working_view.h"
#include "ui/theme/theme.h"

namespace ui {
namespace {

using app::toQt;
using sim::FieldId;

QList<Segment> segments()
{
    QList<Segment> list;
    for (const sim::Part part : sim::kParts) {
        list << Segment{sim::partName(part), brushOf(part)};
    }
    return list;
}

StackedBar barOf(const sim::Scenario& scenario, const QString& name, bool faded)
{
    const sim::Budget budget = sim::budget(scenario);
    const QString usable = toQt(sim::formatBytes(budget.usable));
    const QString card = toQt(sim::formatBytes(sim::visibleMemory(scenario.gpu)));
    const bool limited = budget.usable == budget.capacity && budget.capacity < sim::visibleMemory(scenario.gpu);
    StackedBar bar{.name = name,
                   .total = toQt(sim::formatBytes(budget.total())),
                   .limit = budget.usable / sim::kGib,
                   .limitName = limited ? MemoryTab::tr("%1 allowed").arg(usable)
                                        : MemoryTab::tr("%1 usable of %2").arg(usable, card),
                   .faded = faded};
    for (const sim::Part part : sim::kParts) {
        bar.values << budget.part(part) / sim::kGib;
    }
    return bar;
}

sim::Part partMovedBy(FieldId slider)
{
    if (slider == FieldId::Weights || slider == FieldId::Tp) {
        return sim::Part::Weights;
    }
    return slider == FieldId::Block ? sim::Part::KvWaste : sim::Part::Kv;
}

} // namespace

MemoryTab::MemoryTab(app::LabSession& session, Banner* banner)
    : LabTab(session, "memoryTab"),
      m_verdict(new VerdictView),
      m_budget(new BudgetChart("budgetChart", segments)),
      m_sweep(new SweepChart),
      m_sliders(new SliderGrid(
          session, {FieldId::Weights, FieldId::Kv, FieldId::Seq, FieldId::Batch, FieldId::Block, FieldId::Tp}, banner)),
      m_workings(new WorkingView)
{
    m_budget->setAccessibleName(tr("Memory budget"));
    setLayout(column({m_verdict, m_budget, {m_sweep, 1}, m_sliders, m_workings}));
}

void MemoryTab::refresh()
{
    const sim::Scenario& scenario = session().scenario();
    const auto problem = sim::tpProblem(scenario);
    QList<StackedBar> bars;
    if (const sim::Scenario* before = session().before()) {
        bars << barOf(*before, app::LabSession::beforeName(), true);
    }
    if (problem) {
        m_verdict->showVerdict(sim::tpVerdict(scenario));
    } else {
        const sim::Budget budget = sim::budget(scenario);
        bars << barOf(scenario, session().situation() ? session().name() : QString(), false);
        m_verdict->showVerdict(session().judged(sim::memoryVerdict(scenario, budget)));
        showWorkings(budget);
    }
    m_workings->setVisible(!problem);
    m_budget->setBudgets(bars);
    m_sweep->setSweep(sim::sweepMemory(scenario, problem ? FieldId::Tp : m_sliders->active()));
    m_sliders->refresh();
}

void MemoryTab::showWorkings(const sim::Budget& budget)
{
    const sim::Scenario& scenario = session().scenario();
    std::vector<Working> workings;
    workings.reserve(sim::kParts.size() + 1);
    for (const sim::Part part : sim::kParts) {
        workings.push_back({sim::partName(part), toQt(sim::formatBytes(budget.part(part))), brushOf(part),
                            sim::partArithmetic(part, scenario, budget)});
    }
    workings.push_back(
        {tr("Usable"), toQt(sim::formatBytes(budget.usable)), {}, sim::usableArithmetic(scenario, budget)});
    m_workings->showWorkings(std::move(workings));
    if (std::exchange(m_followed, m_sliders->active()) != m_sliders->active()) {
        m_workings->choose(static_cast<int>(partMovedBy(m_sliders->active())));
    }
}

} // namespace ui
