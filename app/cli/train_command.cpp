#include "app/cli/commands.h"
#include "sim/explain/summary.h"
#include "sim/text.h"
#include "sim/train/explain.h"

#include <fmt/format.h>

namespace app::cli {

Output trainCommand(const sim::Scenario& scenario)
{
    using sim::wholeNumber;
    const sim::TrainingBudget budget = sim::trainingBudget(scenario);
    const sim::Verdict verdict = sim::trainingVerdict(scenario, budget);
    std::vector<std::string> warnings = sim::trainingWarnings(scenario);
    if (const auto reason = sim::trainingObstacle(scenario)) {
        warnings.insert(warnings.begin(), *reason + ".");
    }
    Rows rows;
    for (const sim::TrainingPart part : sim::kTrainingParts) {
        rows.push_back({sim::partName(part), sim::formatBytes(budget.part(part))});
    }
    rows.insert(rows.end(), {{"Total", sim::formatBytes(budget.total())}, {"Usable", sim::formatBytes(budget.usable)}});
    const std::string heading =
        fmt::format("{} (simulated)\n{}. {}\n\n", sim::trainingSummary(scenario), verdict.headline, verdict.detail);
    return {{{"trainable_parameters", sim::trainableParameters(scenario)},
             {"data_parallel", scenario.dataParallel()},
             {"weights_bytes", wholeNumber(budget.weights)},
             {"gradient_bytes", wholeNumber(budget.gradients)},
             {"optimizer_bytes", wholeNumber(budget.optimizer)},
             {"model_state_bytes", wholeNumber(budget.modelStates())},
             {"layer_activation_bytes", wholeNumber(budget.layerActivations)},
             {"logits_bytes", wholeNumber(budget.logits)},
             {"activation_bytes", wholeNumber(budget.activations())},
             {"runtime_bytes", wholeNumber(budget.runtime.total())},
             {"total_bytes", wholeNumber(budget.total())},
             {"usable_bytes", wholeNumber(budget.usable)},
             {"headroom_bytes", wholeNumber(budget.headroom())},
             {"fits", budget.fits},
             {"warnings", warnings}},
            heading + table(rows)};
}

} // namespace app::cli
