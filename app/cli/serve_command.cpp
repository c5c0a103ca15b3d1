#include "app/cli/commands.h"
#include "sim/fields.h"
#include "sim/serve/server.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace app::cli {
namespace {

sim::Scenario fittedToTraffic(sim::Scenario scenario, const ServeFlags& flags)
{
    const auto& list = scenario.workload.list;
    if (!flags.seqGiven && scenario.model.context > 0) {
        scenario.seq = std::min(scenario.seq, scenario.model.context);
    }
    if (!flags.seqGiven && list) {
        scenario.seq = std::max(scenario.seq, std::ranges::max(*list, {}, &sim::RequestLengths::total).total());
    }
    if (!flags.requestsGiven && list) {
        scenario.requests = std::ssize(*list);
    }
    return scenario;
}

std::string heading(const sim::Scenario& scenario)
{
    const sim::Field& allocator = sim::field(sim::FieldId::Allocator);
    return fmt::format("{} on {} × {}, {} allocator, {} batching (simulated)\nRequests of up to {} from {}, {}.\n",
                       scenario.model.name, scenario.tp, scenario.gpu.name, allocator.stored(scenario),
                       sim::field(sim::FieldId::Batching).get(scenario), sim::counted(scenario.seq, "token"),
                       scenario.workload.name,
                       scenario.rate ? fmt::format("{} a second", *scenario.rate) : "all queued at once");
}

} // namespace

Output serveCommand(const sim::Scenario& given, const ServeFlags& flags)
{
    const sim::Scenario scenario = fittedToTraffic(given, flags);
    const sim::ServeSetup setup = sim::serveSetup(scenario);
    sim::Server server(setup);
    server.run();
    const sim::ServeResult result = server.result();

    std::vector<std::string> warnings = sim::serveWarnings(scenario);
    if (!scenario.rate && !result.backlogged) {
        warnings.emplace_back("Every request ran at once, so the queue was never full. Raise --requests to fill it.");
    }
    std::string text = heading(scenario);
    for (const std::string& warning : warnings) {
        text += warning + '\n';
    }
    const Rows rows{{"Requests completed", sim::formatCount(result.completed)},
                    {"KV pool, tokens", sim::formatCount(setup.poolSlots)},
                    {"Useful share of the pool", sim::formatNumber(result.usefulShare * 100, 1) + "%"},
                    {"Mean batch", sim::formatRounded(result.meanBatch)},
                    {"Preemptions", sim::formatCount(result.preemptions)},
                    {"Output tokens a second", sim::formatRounded(result.tokensPerSecond)},
                    {"Mean time to first token", sim::formatSeconds(result.firstTokenSeconds)},
                    {"Mean time to last token", sim::formatSeconds(result.latencySeconds)}};
    return {{{"requests_completed", result.completed},
             {"kv_pool_tokens", setup.poolSlots},
             {"kv_useful_fraction", result.usefulShare},
             {"mean_batch", result.meanBatch},
             {"preemptions", result.preemptions},
             {"output_tokens_per_s", result.tokensPerSecond},
             {"mean_ttft_ms", result.firstTokenSeconds * 1e3},
             {"mean_latency_ms", result.latencySeconds * 1e3},
             {"simulated_seconds", result.seconds},
             {"warnings", warnings}},
            text + '\n' + table(rows)};
}

} // namespace app::cli
