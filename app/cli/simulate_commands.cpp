#include "app/cli/commands.h"
#include "app/files.h"
#include "sim/explain/arithmetic.h"
#include "sim/explain/verdict.h"
#include "sim/limits.h"
#include "sim/model/tensors.h"
#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

namespace app::cli {
namespace {

std::string heading(const sim::Scenario& scenario, const sim::Verdict& verdict)
{
    return fmt::format("{} on {}{} under {}, {} weights ({}), {} cache (simulated)\n{}. {}\n\n", scenario.model.name,
                       scenario.tp > 1 ? fmt::format("{} × ", scenario.tp) : "", scenario.gpu.name,
                       sim::engineName(scenario.engine), sim::info(scenario.weights).name, sim::weightScheme(scenario),
                       sim::info(scenario.kv).name, verdict.headline, verdict.detail);
}

std::vector<std::string> withObstacle(std::vector<std::string> warnings, const sim::Scenario& scenario)
{
    if (const auto reason = sim::obstacle(scenario)) {
        warnings.insert(warnings.begin(), *reason + ".");
    }
    return warnings;
}

} // namespace

Output budgetCommand(const sim::Scenario& scenario)
{
    using sim::wholeNumber;
    const sim::Budget budget = sim::budget(scenario);
    Rows rows;
    for (const sim::Part part : sim::kParts) {
        rows.push_back({sim::partName(part), sim::formatBytes(budget.part(part))});
    }
    rows.insert(rows.end(), {{"Total", sim::formatBytes(budget.total())},
                             {"Usable", sim::formatBytes(budget.usable)},
                             {"Engine reserves", sim::formatBytes(budget.reserved())},
                             {"Largest batch", sim::formatNumber(budget.maxBatch)},
                             {"KV pool, tokens", sim::formatNumber(budget.poolTokens)}});
    return {{{"parameters", sim::parameterCount(scenario.model)},
             {"weights_bytes", wholeNumber(budget.weights)},
             {"kv_bytes_per_token", wholeNumber(budget.kvPerToken)},
             {"kv_bytes", wholeNumber(budget.kv)},
             {"kv_waste_bytes", wholeNumber(budget.kvWaste)},
             {"runtime_bytes", wholeNumber(budget.runtime)},
             {"total_bytes", wholeNumber(budget.total())},
             {"capacity_bytes", wholeNumber(budget.capacity)},
             {"usable_bytes", wholeNumber(budget.usable)},
             {"reserved_bytes", wholeNumber(budget.reserved())},
             {"headroom_bytes", wholeNumber(budget.headroom())},
             {"fits", budget.fits},
             {"max_batch", wholeNumber(budget.maxBatch)},
             {"kv_pool_tokens", wholeNumber(budget.poolTokens)},
             {"warnings", withObstacle(sim::memoryWarnings(scenario, budget), scenario)}},
            heading(scenario, sim::memoryVerdict(scenario, budget)) + table(rows)};
}

Output speedCommand(const sim::Scenario& scenario)
{
    const sim::Speed speed = sim::speed(scenario);
    Rows rows;
    nlohmann::ordered_json step;
    for (const sim::StepPart part : sim::kStepParts) {
        rows.push_back({sim::partName(part), sim::formatNumber(speed.step.part(part) * 1e3, 2) + " ms"});
        step[toQt(sim::partName(part)).toLower().replace(' ', '_').toStdString()] = speed.step.part(part) * 1e3;
    }
    return {{{"ttft_ms", speed.firstTokenSeconds * 1e3},
             {"tpot_ms", speed.tokenSeconds * 1e3},
             {"output_tokens_per_s", speed.tokensPerSecond},
             {"bound", speed.roofline.memoryBound() ? "memory" : "compute"},
             {"step_ms", step},
             {"running_batch", speed.runningBatch},
             {"warnings", withObstacle(speed.warnings, scenario)}},
            heading(scenario, sim::speedVerdict(scenario, speed)) + table(rows) + '\n' + sim::speedArithmetic(speed) +
                '\n'};
}

} // namespace app::cli
