#include "sim/explain/advice.h"

#include "sim/kv_cache.h"
#include "sim/memory.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace sim {
namespace {

Advice fromQuality(const Quality& quality)
{
    return {std::string(quality.text), std::string(quality.source)};
}

Advice onBlock(const Scenario& scenario)
{
    const KvSlots slots = kvSlots(scenario);
    if (slots.reserved == slots.used && scenario.lengths == Lengths::Full) {
        return {.text = scenario.blockSize() == kNoPaging
                            ? "Every sequence is full length, so reserving it all wastes nothing. Live traffic differs."
                            : fmt::format("Every sequence fills its blocks of {} exactly, so nothing is wasted. Live "
                                          "traffic differs.",
                                          scenario.blockSize()),
                .offersMixedLengths = true};
    }
    const Budget memory = budget(scenario);
    return {fmt::format("{}: {} a sequence, {} of the cache.",
                        scenario.blockSize() == kNoPaging ? "Without paging, slots that are never filled stay reserved"
                                                          : "Only each sequence's last block is partly empty",
                        formatBytes(memory.kvWaste / real(scenario.batch)),
                        formatPercent(1 - slots.used / slots.reserved))};
}

Advice onSeq(const Scenario& scenario)
{
    const Model& model = scenario.model;
    if (model.slidingLayers == model.layers && scenario.seq >= model.window) {
        return {fmt::format("This model keeps only the last {} tokens, so longer sequences add no cache.",
                            formatCount(model.window))};
    }
    return {fmt::format("Each token of each sequence adds {} of cache. The weights stay the same.",
                        formatBytes(budget(scenario).kvPerToken))};
}

Advice onTp(const Scenario& scenario)
{
    if (scenario.tp > scenario.model.kvHeads) {
        return {fmt::format("With {}, more GPUs only copy the cache. The weights still divide.",
                            counted(scenario.model.kvHeads, "KV head"))};
    }
    return {"Weights and KV heads divide among the GPUs. Each GPU pays its own runtime, and every layer communicates."};
}

} // namespace

Advice adviceOn(FieldId slider, const Scenario& scenario)
{
    switch (slider) {
    case FieldId::Weights:
        return fromQuality(info(scenario.weights).weightQuality);
    case FieldId::Kv:
        return fromQuality(info(scenario.kv).kvQuality);
    case FieldId::Block:
        return onBlock(scenario);
    case FieldId::Seq:
        return onSeq(scenario);
    case FieldId::Tp:
        return onTp(scenario);
    case FieldId::Input:
        return {"A prompt is prefilled in parallel, which takes compute. Every later step then reads its cache."};
    case FieldId::Output:
        return {"Each output token takes a step of its own, which reads the weights again."};
    default:
        return {scenario.load == Load::Saturated
                    ? "Under a saturated load the engine picks the running batch, so this slider moves memory alone."
                    : "Each sequence brings its own cache, but all of them share one copy of the weights."};
    }
}

} // namespace sim
