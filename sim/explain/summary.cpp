#include "sim/explain/summary.h"

#include "sim/fields.h"
#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

namespace sim {

std::string hardwareSummary(const Scenario& scenario)
{
    return fmt::format("{} × {}", scenario.tp, scenario.gpu.name);
}

std::string engineSummary(const Scenario& scenario)
{
    return fmt::format("{} on {} under {}, {} weights ({}), {} cache", scenario.model.name, hardwareSummary(scenario),
                       engineName(scenario.engine), info(scenario.weights).name, weightScheme(scenario),
                       info(scenario.kv).name);
}

std::string sequencesSummary(const Scenario& scenario)
{
    return fmt::format("{} of {}{}", counted(scenario.batch, "sequence"),
                       scenario.lengths == Lengths::Mixed ? "up to " : "", counted(scenario.seq, "token"));
}

std::string requestsSummary(const Scenario& scenario)
{
    return fmt::format("{} of {} prompt and {} output tokens",
                       scenario.load == Load::Saturated ? counted(scenario.requests, "queued request")
                                                        : counted(scenario.batch, "request"),
                       formatCount(scenario.input), formatCount(scenario.output));
}

std::string trafficSummary(const Scenario& scenario)
{
    return fmt::format("requests of up to {} from {}, {}", counted(scenario.seq, "token"), scenario.workload.name,
                       scenario.rate ? fmt::format("{} a second", *scenario.rate) : "all queued at once");
}

std::string trainingSummary(const Scenario& scenario)
{
    return fmt::format("{} fine-tuning of {} on {} × {}, ZeRO stage {}, micro-batches of {} × {}",
                       field(FieldId::Method).get(scenario), scenario.model.name, scenario.trainingGpus(),
                       scenario.gpu.name, scenario.zero, scenario.batch, counted(scenario.seq, "token"));
}

} // namespace sim
