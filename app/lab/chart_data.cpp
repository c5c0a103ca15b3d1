#include "app/lab/chart_data.h"

#include "sim/explain/summary.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <cmath>

namespace app {

Table tableOf(const sim::Sweep& sweep, sim::Use use)
{
    Table table{{sim::field(sweep.along).label}};
    for (const std::string& name : sim::partNames(use)) {
        table.front().emplace_back(name + " (GiB)");
    }
    table.front().insert(table.front().end(), {"Total (GiB)", "Usable (GiB)"});
    for (const sim::SweepPoint& point : sweep.points) {
        if (point.stack) {
            const sim::Stack& stack = *point.stack;
            auto& row = table.emplace_back(1, sweep.continuous ? Cell(point.x) : Cell(point.label));
            for (const sim::Bytes part : stack.parts) {
                row.emplace_back(part / sim::kGib);
            }
            row.insert(row.end(), {stack.total() / sim::kGib, stack.usable / sim::kGib});
        }
    }
    return table;
}

Table tableOf(const std::vector<sim::Speed>& speeds)
{
    Table table{{"Running batch", "Output tokens a second", "Roof", "Operations a byte", "First token (ms)"}};
    for (const sim::StepPart part : sim::kStepParts) {
        table.front().emplace_back(sim::partName(part) + std::string(" (ms a token)"));
    }
    for (const sim::Speed& speed : speeds) {
        const double intensity = speed.roofline.intensity();
        table.push_back({sim::real(speed.runningBatch), speed.tokensPerSecond, speed.roofline.roof(intensity),
                         intensity, speed.firstTokenSeconds * 1e3});
        for (const sim::StepPart part : sim::kStepParts) {
            table.back().emplace_back(speed.step.part(part) * 1e3);
        }
    }
    return table;
}

Table tableOf(const std::array<sim::ServeResult, 2>& runs)
{
    Table table{{"Allocation", "Requests", "Useful share", "Mean batch", "Preemptions", "Output tokens a second",
                 "Mean first token (s)", "Mean latency (s)"}};
    for (const sim::ServeResult& run : runs) {
        table.push_back({&run == runs.data() ? "Reserved" : "Paged", sim::real(run.completed), run.usefulShare,
                         run.meanBatch, sim::real(run.preemptions), run.tokensPerSecond, run.firstTokenSeconds,
                         run.latencySeconds});
    }
    return table;
}

std::vector<std::vector<std::string>> readable(const Table& table)
{
    const auto decimalsIn = [&table](std::size_t column) {
        const auto hasFraction = [column](const auto& row) {
            const double* number = std::get_if<double>(&row.at(column));
            return number != nullptr && *number != std::floor(*number);
        };
        return std::ranges::any_of(table, hasFraction) ? 2 : 0;
    };
    std::vector<std::vector<std::string>> rows(table.size());
    for (std::size_t column = 0; !table.empty() && column < table.front().size(); ++column) {
        const int decimals = decimalsIn(column);
        for (std::size_t row = 0; row < table.size(); ++row) {
            const Cell& cell = table[row].at(column);
            const double* number = std::get_if<double>(&cell);
            if (number == nullptr) {
                rows[row].push_back(std::get<std::string>(cell));
            } else if (*number != 0 && std::abs(*number) < 0.1) {
                rows[row].push_back(fmt::format("{:.3g}", *number));
            } else {
                rows[row].push_back(sim::formatNumber(*number, decimals));
            }
        }
    }
    return rows;
}

std::vector<std::string> deploymentTitles()
{
    return {"GPUs", "Weights", "Cache", "Memory in all", "Headroom", "Token time"};
}

std::vector<std::string> deploymentCells(const sim::Deployment& deployment)
{
    const sim::Scenario& scenario = deployment.scenario;
    return {sim::hardwareSummary(scenario),           std::string(sim::info(scenario.weights).name),
            std::string(sim::info(scenario.kv).name), sim::formatBytes(sim::real(scenario.tp) * scenario.gpu.memory),
            sim::formatBytes(deployment.headroom),    sim::formatSeconds(deployment.tokenSeconds)};
}

} // namespace app
