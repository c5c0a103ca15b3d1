#include "ui/lab/training_tab.h"

#include "sim/explain/summary.h"
#include "sim/train/explain.h"
#include "ui/charts/drawing.h"

namespace ui {

using sim::FieldId;

TrainingTab::TrainingTab(app::LabSession& session, Banner* banner)
    : BudgetTab(session, "trainingTab", sim::Use::Training, segmentsOf(sim::kTrainingParts),
                {FieldId::Method, FieldId::LoraRank, FieldId::Recompute, FieldId::Gpus, FieldId::Zero, FieldId::Seq,
                 FieldId::Tp, FieldId::Pp, FieldId::Batch},
                banner)
{
}

std::string TrainingTab::summary() const
{
    return sim::trainingSummary(session().scenario());
}

sim::Verdict TrainingTab::verdict() const
{
    const sim::Scenario& scenario = session().scenario();
    return sim::layoutProblem(scenario) ? sim::layoutVerdict(scenario)
                                        : sim::trainingVerdict(scenario, sim::trainingBudget(scenario));
}

std::vector<Working> TrainingTab::workings() const
{
    const sim::Scenario& scenario = session().scenario();
    const sim::TrainingBudget budget = sim::trainingBudget(scenario);
    std::vector<Working> list = partWorkings(sim::kTrainingParts, scenario, budget);
    list.push_back({tr("Usable"), budget.usable, {}, sim::usableArithmetic(scenario, budget)});
    return list;
}

int TrainingTab::partMovedBy(FieldId slider) const
{
    if (slider == FieldId::Tp || slider == FieldId::Pp) {
        return static_cast<int>(sim::TrainingPart::Weights);
    }
    const bool activations = slider == FieldId::Recompute || slider == FieldId::Seq || slider == FieldId::Batch;
    return static_cast<int>(activations ? sim::TrainingPart::Activations : sim::TrainingPart::Optimizer);
}

} // namespace ui
