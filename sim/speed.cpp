#include "sim/speed.h"

#include "sim/limits.h"
#include "sim/memory.h"
#include "sim/step.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

/// TensorRT-LLM's default `max_batch_size`.
constexpr Count kMostRunning = 2048;

Budget budgetForTraffic(Scenario scenario)
{
    scenario.seq = scenario.input + scenario.output;
    scenario.lengths = Lengths::Full;
    return budget(scenario);
}

/// Requests run in waves of the running batch, and one smaller wave for the rest.
void runInWaves(const Scenario& scenario, const StepModel& step, Count requests, Speed& result)
{
    const double input = real(scenario.input);
    const auto wave = [&](Count batch) {
        return batch == 0
                   ? 0
                   : step.seconds(0, real(batch) * input) + real(scenario.output - 1) * step.seconds(real(batch), 0);
    };
    const Count batch = result.runningBatch;
    result.tokensPerSecond =
        real(requests * scenario.output) / (real(requests / batch) * wave(batch) + wave(requests % batch));
    result.firstTokenSeconds = step.seconds(0, real(scenario.load == Load::Static ? requests : batch) * input);
    result.tokenSeconds = step.seconds(real(batch), 0);
}

/// Each new prompt joins a decode step, and holds up the other clients.
void runConcurrently(const Scenario& scenario, const StepModel& step, Speed& result)
{
    const double batch = real(result.runningBatch);
    const double output = real(scenario.output);
    const double decode = step.seconds(batch, 0);
    const double prompt = step.seconds(batch, real(scenario.input)) - decode;
    result.tokensPerSecond = batch * output / (output * decode + batch * prompt);
    result.firstTokenSeconds = decode + prompt;
    result.tokenSeconds = decode + (batch - 1) * prompt / output;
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

} // namespace

Speed speed(const Scenario& scenario)
{
    const Budget memory = budgetForTraffic(scenario);
    const Count requests = scenario.load == Load::Saturated ? scenario.requests : scenario.batch;
    const StepModel step(scenario);

    Speed result;
    result.fits = memory.maxBatch >= 1;
    result.runningBatch = std::clamp(static_cast<Count>(memory.maxBatch), Count{1}, std::min(requests, kMostRunning));
    if (scenario.load == Load::Concurrent) {
        runConcurrently(scenario, step, result);
    } else {
        runInWaves(scenario, step, requests, result);
    }
    result.roofline = roofline(scenario, step, real(result.runningBatch));

    result.warnings = supportWarnings(scenario, scenario.input + scenario.output);
    if (!result.fits) {
        result.warnings.emplace_back("Not even one request fits in memory; the figures suppose that one did.");
    } else if (scenario.load != Load::Saturated && result.runningBatch < requests) {
        result.warnings.push_back(
            fmt::format("{} only {} of the {} requests at a time; the rest wait.",
                        result.runningBatch == kMostRunning ? "The engine runs" : "The KV pool holds",
                        formatCount(result.runningBatch), formatCount(requests)));
    }
    return result;
}

} // namespace sim
