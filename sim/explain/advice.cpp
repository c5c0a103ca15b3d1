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
    std::string cause = "Only each sequence's last block is partly empty";
    if (scenario.blockSize() == kNoPaging) {
        cause = "Without paging, slots that are never filled stay reserved";
    } else if (const Count padding = paddingLayers(scenario); padding > 0) {
        cause = fmt::format("Beside any partly empty block, vLLM adds {} to even out sliding and full ones",
                            counted(padding, "empty layer"));
    }
    const Budget memory = budget(scenario);
    return {fmt::format("{}: {} a sequence, {} of the cache.", cause,
                        formatBytes(memory.kvWaste / real(scenario.batch)),
                        formatPercent(memory.kvWaste / (memory.kv + memory.kvWaste)))};
}

Advice onSeq(const Scenario& scenario)
{
    const Model& model = scenario.model;
    const char* where = scenario.tp > 1 ? " on each GPU" : "";
    if (model.slidingLayers > 0 && scenario.seq >= model.window) {
        if (model.fullLayers() > 0) {
            return {fmt::format(
                "Past the window of {} tokens, only {} of the {} layers grow: each token adds {} of cache{}.",
                formatCount(model.window), model.fullLayers(), model.layers,
                formatBytes(real(model.fullLayers()) * kvBytesPerLayerToken(scenario)), where)};
        }
        return {fmt::format("This model keeps only the last {} tokens, so longer sequences add no cache.",
                            formatCount(model.window))};
    }
    return {fmt::format("Each token of each sequence adds {} of cache{}. The weights {}stay the same.",
                        formatBytes(budget(scenario).kvPerToken), where,
                        model.mamba.layers > 0 ? "and the Mamba state " : "")};
}

Advice onTp(const Scenario& scenario)
{
    const Model& model = scenario.model;
    if (model.latent) {
        return {"All heads share the latent cache, so every GPU keeps a whole copy of it. The weights still divide."};
    }
    if (scenario.tp > model.kvHeads || model.kvHeads == 1) {
        return {fmt::format("With {}, more GPUs only copy the cache. The weights {}still divide.",
                            counted(model.kvHeads, "KV head"), model.mamba.layers > 0 ? "and the Mamba state " : "")};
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

Advice servingAdviceOn(FieldId slider)
{
    switch (slider) {
    case FieldId::Seq:
        return {
            "A higher limit makes each reservation of the maximum larger. A paged request pays only for its tokens."};
    case FieldId::Rate:
        return {"Under light traffic both pools have room. Paging pays off once requests have to wait."};
    default:
        return {
            "A paged request takes a block whenever its last one fills, so at most one of its blocks is partly empty."};
    }
}

} // namespace sim
