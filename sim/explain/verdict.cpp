#include "sim/explain/verdict.h"

#include "sim/limits.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace sim {
namespace {

Verdict withinLimits(const Scenario& scenario, const Verdict& verdict)
{
    const auto reason = obstacle(scenario);
    return reason ? ruledOut(*reason, verdict) : verdict;
}

/// Whose wait Speed::firstTokenSeconds is.
const char* firstTokenSubject(const Scenario& scenario)
{
    if (scenario.load == Load::Saturated) {
        return "Once out of the queue, a request";
    }
    return scenario.load == Load::Static && scenario.batch > 1 ? "The batch's last request" : "A request";
}

} // namespace

Verdict memoryVerdict(const Scenario& scenario, const Budget& budget)
{
    Verdict verdict;
    if (budget.headroom() >= 0) {
        verdict = {Tone::Good, fmt::format("Fits, with {} of headroom", formatBytes(budget.headroom())),
                   fmt::format("It needs {} of {}{}.", formatBytes(budget.total()), formatBytes(budget.usable),
                               scenario.tp > 1 ? fmt::format(" on each of {} GPUs", scenario.tp) : "")};
    } else {
        verdict = {Tone::Bad, fmt::format("Does not fit: {} over", formatBytes(-budget.headroom())), ""};
    }
    for (const std::string& warning : memoryWarnings(scenario, budget)) {
        verdict.detail += (verdict.detail.empty() ? "" : " ") + warning;
    }
    return withinLimits(scenario, verdict);
}

Verdict speedVerdict(const Scenario& scenario, const Speed& speed)
{
    Verdict verdict{Tone::Plain,
                    fmt::format("{} tokens a second, {}-bound", formatRounded(speed.tokensPerSecond),
                                speed.roofline.memoryBound() ? "memory" : "compute"),
                    fmt::format("{} gets its first token after {}, then one every {}.", firstTokenSubject(scenario),
                                formatSeconds(speed.firstTokenSeconds), formatSeconds(speed.tokenSeconds))};
    if (!speed.fits) {
        verdict = {Tone::Bad, "Does not fit in memory", ""};
    }
    for (const std::string& warning : speed.warnings) {
        verdict.detail += (verdict.detail.empty() ? "" : " ") + warning;
    }
    return withinLimits(scenario, verdict);
}

Verdict tpVerdict(const Scenario& scenario)
{
    return {Tone::RuledOut, fmt::format("This model cannot split {} ways", scenario.tp),
            tpProblem(scenario).value_or("")};
}

Verdict ruledOut(const std::string& reason, const Verdict& figures)
{
    if (figures.tone == Tone::RuledOut) {
        return {Tone::RuledOut, reason, figures.headline + ". " + figures.detail};
    }
    return {Tone::RuledOut, reason, fmt::format("If it were allowed: {}. {}", figures.headline, figures.detail)};
}

} // namespace sim
