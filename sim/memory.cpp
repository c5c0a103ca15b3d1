#include "sim/memory.h"

#include "sim/error.h"
#include "sim/kv_cache.h"
#include "sim/limits.h"
#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim {
namespace {

// From vLLM 0.19 start-up logs on an H100; docs/simulation/memory.md gives the source and the errors.
constexpr Bytes kActivationBase = 0.49 * kGib;
constexpr Bytes kActivationPerVocabularyEntry = 1.243e-5 * kGib;
constexpr Bytes kLibrariesAlone = 0.25 * kGib;
constexpr Bytes kLibrariesWithTp = 2.1 * kGib;
constexpr Bytes kVllmGraphs = 0.91 * kGib; // The median; they took from 0.67 to 1.85 GiB.

/// vLLM takes its share of the whole GPU; TensorRT-LLM takes its share of what is free after loading.
Bytes engineShare(const Scenario& scenario, Bytes loaded)
{
    const Bytes visible = visibleMemory(scenario.gpu);
    if (scenario.engine == Engine::Vllm) {
        return visible * scenario.memoryFraction;
    }
    return std::min(visible, loaded + (visible - loaded) * scenario.memoryFraction);
}

} // namespace

const char* partName(Part part)
{
    constexpr std::array kNames{"Weights", "Runtime", "KV cache", "KV waste"};
    return kNames.at(std::to_underlying(part));
}

Bytes Budget::part(Part which) const
{
    return std::array{weights, runtime, kv, kvWaste}.at(std::to_underlying(which));
}

Runtime runtimeMemory(const Scenario& scenario)
{
    return {.activations =
                std::round(kActivationBase + kActivationPerVocabularyEntry * real(scenario.model.vocabulary)),
            .libraries = std::round(scenario.tp == 1 ? kLibrariesAlone : kLibrariesWithTp)};
}

Bytes visibleMemory(const Gpu& gpu)
{
    return std::round(gpu.memory - kDriverShare);
}

Budget budget(const Scenario& scenario)
{
    if (const auto problem = tpProblem(scenario)) {
        throw InputError(*problem);
    }
    const Bytes slotBytes = kvBytesPerLayerToken(scenario);
    const KvSlots slots = kvSlots(scenario);
    const Bytes state = stateBytesPerSequence(scenario);
    const Runtime runtime = runtimeMemory(scenario);

    Budget result;
    result.weights = weightBytes(scenario);
    result.runtime = runtime.activations + runtime.libraries;
    result.kvPerToken = slotBytes * real(scenario.model.kvLayers());
    const Bytes perSequence = slotBytes * slots.reserved + state;
    result.kv = std::floor((slotBytes * slots.used + state) * real(scenario.batch));
    result.kvWaste = std::floor(perSequence * real(scenario.batch)) - result.kv;
    result.capacity = visibleMemory(scenario.gpu);
    if (scenario.limitGib) {
        result.capacity = std::min(result.capacity, std::floor(*scenario.limitGib * kGib));
    }
    result.usable = std::min(result.capacity, std::floor(engineShare(scenario, result.weights + result.runtime)));
    if (scenario.engine == Engine::Vllm) {
        result.graphs = std::min(std::round(kVllmGraphs), result.capacity - result.usable);
    }

    const Bytes pool = std::max(0.0, result.pool());
    const double block = real(std::max<Count>(1, scenario.blockSize()));
    const Bytes paddedToken = result.kvPerToken + slotBytes * real(paddingLayers(scenario));
    result.poolTokens = block * std::floor(pool / (block * paddedToken));
    result.maxBatch = std::floor(pool / perSequence);
    result.fits = result.headroom() >= 0 && !obstacle(scenario);
    return result;
}

std::vector<std::string> memoryWarnings(const Scenario& scenario, const Budget& budget)
{
    std::vector<std::string> warnings = supportWarnings(scenario, scenario.seq);
    if (budget.pool() <= 0) {
        warnings.push_back(fmt::format("The weights and runtime alone take {} of the {} there is to use.",
                                       formatBytes(budget.weights + budget.runtime), formatBytes(budget.usable)));
    } else if (budget.headroom() < 0) {
        warnings.push_back(fmt::format("The load needs {} of KV cache, and the pool holds {}.",
                                       formatBytes(budget.kv + budget.kvWaste), formatBytes(budget.pool())));
    }
    const Model& model = scenario.model;
    if (model.encoder && !model.encoder->sized()) {
        warnings.emplace_back("Only the text model is counted; its image or audio encoder takes more.");
    }
    if (model.mamba.layers > 0 && scenario.engine == Engine::Vllm) {
        warnings.emplace_back("vLLM also pads a hybrid's state and blocks, and logs fewer pool tokens than these.");
    }
    return warnings;
}

} // namespace sim
