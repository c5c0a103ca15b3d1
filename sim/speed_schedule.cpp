#include "sim/speed_schedule.h"

#include "sim/memory.h"

#include <algorithm>
#include <cmath>

namespace sim {
namespace {

/// TensorRT-LLM's default `max_batch_size`, and vLLM's `max_num_seqs` on large GPUs.
Count mostSequences(Engine engine)
{
    return engine == Engine::Vllm ? 1024 : 2048;
}

/// Sequences of `length` tokens that the KV pool holds.
double poolCapacity(Scenario scenario, Count length)
{
    scenario.seq = length;
    scenario.lengths = Lengths::Full;
    return budget(scenario).maxBatch;
}

Count between1And(Count most, double value)
{
    return static_cast<Count>(std::clamp(value, 1.0, real(most)));
}

/// vLLM admits every prompt that fits. As the sequences grow it preempts the newest, and later prefills them again.
void growAndPreempt(const Scenario& scenario, Schedule& plan)
{
    const double atStart = std::max(1.0, poolCapacity(scenario, scenario.input));
    const double halfway = std::max(1.0, poolCapacity(scenario, scenario.input + scenario.output / 2));
    const double atEnd = real(plan.poolHolds);
    if (atStart <= atEnd) {
        return;
    }
    const Count most = std::min(plan.requests, plan.engineRuns);
    plan.admitted = between1And(most, atStart);
    plan.running = between1And(most, halfway);
    const double admitted = real(plan.admitted);
    const double requests = real(plan.requests);

    // A sequence's size is the pool over the count that fits, so this is the share of the output still to come when
    // the pool first fills. The request preempted then finishes that much later than the first ones.
    const double late = (1 / atEnd - 1 / admitted) / (1 / atEnd - 1 / atStart);
    const double withFullPool = requests / halfway + late / 2;
    const double withFullBatch = real(ceilDiv(plan.requests, most));
    plan.waves = std::min(plan.waves, std::max({1 + late, withFullPool, withFullBatch}));

    // The request that is preempted when n are running holds 1/n of the pool; the sum over n is a logarithm.
    const double poolTokens = atEnd * real(scenario.input + scenario.output);
    plan.recomputedTokens = requests / admitted * poolTokens * std::log(admitted / atEnd);
}

} // namespace

Schedule schedule(const Scenario& scenario)
{
    Schedule plan;
    plan.requests = scenario.load == Load::Saturated ? scenario.requests : scenario.batch;
    plan.promptSteps = ceilDiv(scenario.input, kStepPromptTokens);
    plan.lifeSteps = plan.promptSteps + scenario.output - 1;
    // Beyond this, requests would finish faster than steps can take in their successors' prompts.
    const Count fed = kStepPromptTokens * plan.lifeSteps / scenario.input;
    plan.engineRuns = std::min(mostSequences(scenario.engine), fed);

    // TensorRT-LLM admits a request only if the pool can hold it to its last token.
    const double capacity = poolCapacity(scenario, scenario.input + scenario.output);
    plan.fits = capacity >= 1;
    plan.poolHolds = between1And(plan.requests, capacity);
    plan.running = std::min(plan.poolHolds, plan.engineRuns);
    plan.admitted = plan.running;
    plan.waves = real(ceilDiv(plan.requests, plan.running));

    const bool poolIsTheLimit = plan.poolHolds < std::min(plan.requests, plan.engineRuns);
    if (plan.fits && poolIsTheLimit && scenario.engine == Engine::Vllm && scenario.blockSize() != kNoPaging) {
        growAndPreempt(scenario, plan);
    }
    return plan;
}

} // namespace sim
