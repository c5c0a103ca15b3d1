#include "sim/speed.h"

#include "sim/limits.h"
#include "sim/speed_schedule.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <cmath>

namespace sim {
namespace {

/// A full batch in which a new request replaces each one that finishes, its prompt joining the others' decode steps.
Speed steadyFlow(const Scenario& scenario, const Schedule& plan, const StepModel& step)
{
    const double batch = real(plan.running);
    const double chunks = real(plan.promptSteps);
    const double prefilling = batch * chunks / real(plan.lifeSteps); // On average.
    const double mixedShare = std::min(1.0, prefilling);
    const double prompts = std::max(1.0, prefilling); // In a step that has any.

    const StepTime plain = step.time(batch, 0);
    const StepTime mixed = step.time(batch - prompts, prompts * real(scenario.input) / chunks);
    const double lifeSeconds = real(plan.lifeSteps) * blend(plain, mixed, mixedShare).total();
    const double mixedTokenShare = scenario.output > 1 ? mixedShare * (batch - prompts) / (batch - prefilling) : 0;

    Speed result;
    result.tokensPerSecond = batch * real(scenario.output) / lifeSeconds;
    result.firstTokenSeconds = chunks * mixed.total();
    result.step = blend(plain, mixed, mixedTokenShare);
    return result;
}

/// Output tokens a second, from the arrival of all the requests to the end of the last.
double drainRate(const Scenario& scenario, const Schedule& plan, const StepModel& step)
{
    const double promptTokens = real(plan.requests * scenario.input) + plan.recomputedTokens;
    const double chunksOfWave = std::ceil(promptTokens / plan.waves / kStepPromptTokens);
    const double mixedSteps = plan.waves * chunksOfWave;
    // Each wave's prompts join the decode steps of the one before, so only the first wave's are waited for.
    const double steps =
        std::max(mixedSteps, (plan.waves - 1) * real(plan.lifeSteps) + chunksOfWave + real(scenario.output - 1));
    const double decoding = real(plan.requests * (scenario.output - 1)) / steps;
    const double seconds = mixedSteps * step.seconds(decoding, promptTokens / mixedSteps) +
                           (steps - mixedSteps) * step.seconds(decoding, 0);
    return real(plan.requests * scenario.output) / seconds;
}

Speed staticBatch(const Scenario& scenario, const Schedule& plan, const StepModel& step)
{
    Speed result;
    result.tokensPerSecond = drainRate(scenario, plan, step);
    result.step = step.time(real(plan.running), 0);

    const Count promptTokens = plan.requests * scenario.input;
    const double chunks = real(ceilDiv(promptTokens, kStepPromptTokens));
    const double prefill = chunks * step.seconds(0, real(promptTokens) / chunks);
    if (plan.admitted == plan.requests) {
        result.firstTokenSeconds = prefill;
    } else {
        // The last request starts late, and has only its own decoding left after its first token.
        const double whole = real(plan.requests * scenario.output) / result.tokensPerSecond;
        result.firstTokenSeconds = std::max(prefill, whole - real(scenario.output - 1) * result.step.total());
    }
    return result;
}

Speed underLoad(const Scenario& scenario, const Schedule& plan, const StepModel& step)
{
    if (scenario.load == Load::Static) {
        return staticBatch(scenario, plan, step);
    }
    Speed result = steadyFlow(scenario, plan, step);
    if (scenario.load == Load::Saturated) {
        result.tokensPerSecond = drainRate(scenario, plan, step);
    } else {
        // Little's law: a client waits while those ahead of it are served.
        result.firstTokenSeconds += real((plan.requests - plan.running) * scenario.output) / result.tokensPerSecond;
    }
    return result;
}

Roofline roofline(const Scenario& scenario, const StepModel& step, double batch)
{
    // A request's first token comes from its prompt, and the rest from decoding.
    const double output = real(scenario.output);
    const double decoding = batch * (output - 1) / output;
    const double promptTokens = batch * real(scenario.input) / output;
    return {.flopsPerToken = step.flops(decoding, promptTokens) / batch,
            .weightBytesPerStep =
                (step.weightBytes(batch) * (output - 1) + step.weightBytes(batch * real(scenario.input))) / output,
            .kvBytesPerStep = step.kvBytes(decoding),
            .tokensPerStep = batch,
            .peakFlops = step.peakFlops(),
            .bandwidth = scenario.gpu.bandwidth};
}

std::optional<std::string> loadWarning(const Scenario& scenario, const Schedule& plan)
{
    if (!plan.fits) {
        return "Not even one request fits in memory; the figures suppose that one did.";
    }
    if (scenario.load == Load::Saturated || std::min(plan.poolHolds, plan.engineRuns) == plan.requests) {
        return std::nullopt;
    }
    if (plan.recomputedTokens > 0) {
        return fmt::format("The KV pool holds only {} of the {} requests at full length; vLLM starts more, and "
                           "preempts some when it fills.",
                           formatCount(plan.poolHolds), formatCount(plan.requests));
    }
    return fmt::format("{} only {} of the {} requests at a time; the rest wait.",
                       plan.running == plan.poolHolds ? "The KV pool holds" : "The engine runs",
                       formatCount(plan.running), formatCount(plan.requests));
}

} // namespace

Speed speed(const Scenario& scenario, const SpeedConstants& constants)
{
    const Schedule plan = schedule(scenario);
    const StepModel step(scenario, constants);

    Speed result = underLoad(scenario, plan, step);
    result.tokenSeconds = result.step.total();
    result.runningBatch = plan.running;
    result.fits = plan.fits;
    result.roofline = roofline(scenario, step, real(plan.running));
    result.warnings = supportWarnings(scenario, scenario.input + scenario.output);
    if (auto warning = loadWarning(scenario, plan)) {
        result.warnings.push_back(std::move(*warning));
    }
    return result;
}

} // namespace sim
