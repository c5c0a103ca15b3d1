#include "ui/lab/memory_tab.h"

#include "sim/explain/arithmetic.h"
#include "sim/explain/summary.h"
#include "sim/limits.h"
#include "ui/charts/drawing.h"

namespace ui {

using sim::FieldId;

MemoryTab::MemoryTab(app::LabSession& session, Banner* banner)
    : BudgetTab(session, "memoryTab", sim::Use::Inference, segmentsOf(sim::kParts),
                {FieldId::Weights, FieldId::Kv, FieldId::Seq, FieldId::Batch, FieldId::Block, FieldId::Tp}, banner)
{
}

std::string MemoryTab::summary() const
{
    return sim::engineSummary(session().scenario()) + ", for " + sim::sequencesSummary(session().scenario());
}

sim::Verdict MemoryTab::verdict() const
{
    const sim::Scenario& scenario = session().scenario();
    return sim::tpProblem(scenario) ? sim::tpVerdict(scenario) : sim::memoryVerdict(scenario, sim::budget(scenario));
}

std::vector<Working> MemoryTab::workings() const
{
    const sim::Scenario& scenario = session().scenario();
    const sim::Budget budget = sim::budget(scenario);
    std::vector<Working> list = partWorkings(sim::kParts, scenario, budget);
    list.push_back({tr("Usable"), budget.usable, {}, sim::usableArithmetic(scenario, budget)});
    list.push_back({tr("nvidia-smi"), budget.reserved(), {}, sim::reservedArithmetic(scenario, budget)});
    if (budget.pool() <= 0) {
        list.back() = {list.back().name, {}, {}, "With no room for a KV pool, the engine stops while it loads."};
    }
    return list;
}

int MemoryTab::partMovedBy(FieldId slider) const
{
    if (slider == FieldId::Weights || slider == FieldId::Tp) {
        return static_cast<int>(sim::Part::Weights);
    }
    return static_cast<int>(slider == FieldId::Block ? sim::Part::KvWaste : sim::Part::Kv);
}

} // namespace ui
