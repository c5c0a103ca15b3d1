#include "app/cli/commands.h"
#include "app/files.h"
#include "app/lab/chart_data.h"
#include "sim/explain/arithmetic.h"
#include "sim/explain/summary.h"
#include "sim/explain/verdict.h"
#include "sim/limits.h"
#include "sim/model/tensors.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace app::cli {
namespace {

std::string heading(const sim::Scenario& scenario, const std::string& load, const sim::Verdict& verdict)
{
    return fmt::format("{} (simulated)\nFor {}.\n{}. {}\n\n", sim::engineSummary(scenario), load, verdict.headline,
                       verdict.detail);
}

std::vector<std::string> withObstacle(std::vector<std::string> warnings, const sim::Scenario& scenario)
{
    if (const auto reason = sim::obstacle(scenario)) {
        warnings.insert(warnings.begin(), *reason + ".");
    }
    return warnings;
}

/// JSON lists every GPU. The text has the smallest of all, and the smallest on the scenario's own GPU.
Output smallestSetups(const sim::Scenario& scenario)
{
    Output output{nlohmann::ordered_json::object()};
    Rows rows{deploymentTitles()};
    for (const sim::RoundingInfo& rounding : sim::kRoundings) {
        nlohmann::ordered_json& list = output.json[rounding.key] = nlohmann::ordered_json::array();
        for (const sim::Deployment& each : sim::smallestDeployments(scenario, rounding.rounding)) {
            const bool listed = std::ranges::contains(rows, deploymentCells(each));
            if (!listed && (list.empty() || each.scenario.gpu == scenario.gpu)) {
                rows.push_back(deploymentCells(each));
            }
            list.push_back({{"gpu", each.scenario.gpu.id},
                            {"tp", each.scenario.tp},
                            {"weights", sim::info(each.scenario.weights).key},
                            {"kv", sim::info(each.scenario.kv).key},
                            {"headroom_bytes", sim::wholeNumber(each.headroom)},
                            {"decode_step_ms", each.tokenSeconds * 1e3},
                            {"notes", each.notes}});
        }
    }
    output.text = rows.size() == 1
                      ? "\nNo GPU holds this load in one engine, even with fewer bits.\n"
                      : "\nThe smallest set-ups for this load, of any GPU and of this one. Fewer bits cost "
                        "accuracy, which must be tested.\n\n" +
                            table(rows, 3);
    return output;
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
    const Output smallest = smallestSetups(scenario);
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
             {"warnings", withObstacle(sim::memoryWarnings(scenario, budget), scenario)},
             {"smallest_setups", smallest.json}},
            heading(scenario, sim::sequencesSummary(scenario), sim::memoryVerdict(scenario, budget)) + table(rows) +
                smallest.text};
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
            heading(scenario, sim::requestsSummary(scenario), sim::speedVerdict(scenario, speed)) + table(rows) + '\n' +
                sim::speedArithmetic(speed) + '\n'};
}

} // namespace app::cli
