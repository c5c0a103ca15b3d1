#include "app/cli/commands.h"
#include "app/lab/lab_file.h"
#include "sim/explain/summary.h"
#include "sim/fields.h"
#include "sim/serve/server.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace app::cli {
namespace {

sim::Scenario fittedToTraffic(const sim::Scenario& given, const ServeFlags& flags)
{
    sim::Scenario fitted = given;
    if (given.model.context > 0) {
        fitted.seq = std::min(given.seq, given.model.context);
    }
    fitToWorkload(fitted);
    fitted.seq = flags.seqGiven ? given.seq : fitted.seq;
    fitted.requests = flags.requestsGiven ? given.requests : fitted.requests;
    return fitted;
}

std::string heading(const sim::Scenario& scenario)
{
    return fmt::format("{} (simulated)\nWith the {} allocator and {} batching, for {}.\n", sim::engineSummary(scenario),
                       sim::field(sim::FieldId::Allocator).stored(scenario),
                       sim::field(sim::FieldId::Batching).get(scenario), sim::trafficSummary(scenario));
}

} // namespace

Output serveCommand(const sim::Scenario& given, const ServeFlags& flags)
{
    const sim::Scenario scenario = fittedToTraffic(given, flags);
    sim::ServeSetup setup = sim::serveSetup(scenario);
    if (!flags.requestsGiven) {
        setup.requests = sim::requestsToFill(setup);
    }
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
