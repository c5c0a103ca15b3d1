#include "sim/kv_cache.h"

#include "sim/model/tensors.h"

#include <algorithm>

namespace sim {
namespace {

/// The mean of roundUp(min(length, cap), block) over the scenario's lengths.
double meanSlots(const Scenario& scenario, Count cap, Count block)
{
    const double capped = real(roundUp(cap, block));
    if (scenario.lengths == Lengths::Full) {
        return capped;
    }
    // `block` different lengths end in each whole block; all the longer ones take `capped`.
    const double blocks = real(cap / block);
    const double inWholeBlocks = real(block) * real(block) * blocks * (blocks + 1) / 2;
    return (inWholeBlocks + (real(scenario.seq) - blocks * real(block)) * capped) / real(scenario.seq);
}

} // namespace

Bytes kvBytesPerLayerToken(const Scenario& scenario)
{
    const Model& model = scenario.model;
    const Count elements = model.latent ? model.latent->kvRank + model.latent->ropeSize
                                        : 2 * kvHeadsPerGpu(model, scenario.tp) * model.headSize;
    return real(elements) * info(scenario.kv).kvBits / 8;
}

KvSlots kvSlots(const Scenario& scenario)
{
    const Model& model = scenario.model;
    const Count block = scenario.blockSize();
    KvSlots slots;
    const auto add = [&](Count layers, Count cap) {
        slots.used += real(layers) * meanSlots(scenario, cap, 1);
        slots.reserved += real(layers) * (block == kNoPaging ? real(cap) : meanSlots(scenario, cap, block));
    };
    add(model.fullLayers(), scenario.seq);
    add(model.slidingLayers, std::min(scenario.seq, model.window));
    return slots;
}

double attendedTokens(const Model& model, double length)
{
    return real(model.fullLayers()) * length + real(model.slidingLayers) * std::min(length, real(model.window));
}

} // namespace sim
