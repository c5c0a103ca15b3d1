#include "sim/error.h"
#include "sim/kv_cache.h"
#include "sim/measure/operation.h"
#include "sim/model/tensors.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

constexpr std::array kCovered{Precision::Fp16, Precision::Fp8, Precision::Int8};
constexpr std::array kDimensions{
    Dimension{"heads", &Case::heads, "heads", "Query heads", 32, 2048},
    Dimension{"kv_heads", &Case::kvHeads, "KV heads", "KV heads", 8, 2048},
    Dimension{"head_size", &Case::headSize, "dimensions", "Dimensions of a head", 128, 4096},
    Dimension{"seq", &Case::seq, "tokens", "The longest sequence", 4096},
};

Plan plan(const Scenario& scenario)
{
    const Model& model = scenario.model;
    if (model.latent) {
        throw InputError(fmt::format("The kernels do not cover the latent attention (MLA) of {}. They take multi-head, "
                                     "grouped-query and multi-query attention.",
                                     model.name));
    }
    const bool mixed = model.slidingLayers > 0 && model.fullLayers() > 0;
    const bool windowed = model.fullLayers() == 0 && scenario.seq > model.window;
    const Case shape{.kernel = &kPagedKv,
                     .heads = model.heads / scenario.tp,
                     .kvHeads = kvHeadsPerGpu(model, scenario.tp),
                     .headSize = model.headSize,
                     .seq = windowed ? model.window : scenario.seq,
                     .lengths = scenario.lengths};
    return {
        {.shape = shape, .precisions = {scenario.kv}, .batches = {scenario.batch}, .blocks = {scenario.blockSize()}},
        fmt::format("One {}attention layer of {}{}", mixed ? "full-" : "", model.name,
                    windowed ? ", over its sliding window" : "")};
}

void check(const Case& each)
{
    requireCovered(each.headSize >= 64 && each.headSize <= 256 && each.headSize % 16 == 0,
                   fmt::format("a head size of {}", each.headSize), "multiples of 16 from 64 to 256");
    requireCovered(each.block % kStripTokens == 0, fmt::format("a block of {}", counted(each.block, "token")),
                   fmt::format("multiples of {}, or off", kStripTokens));
    requireCovered(each.kvHeads >= 1 && each.heads % each.kvHeads == 0,
                   fmt::format("{} heads over {} KV heads", each.heads, each.kvHeads), "equal groups of heads");
}

Bytes cacheBytes(const Case& each)
{
    const Scenario layer{.model = {.layers = 1, .kvHeads = each.kvHeads, .headSize = each.headSize},
                         .kv = each.precision,
                         .seq = each.seq,
                         .lengths = each.lengths,
                         .block = each.block};
    return kvBytesPerLayerToken(layer) * kvSlots(layer).reserved * real(each.batch);
}

std::string describe(const Case& each)
{
    return fmt::format("{} over {} of size {}; {} of {}{}", counted(each.heads, "head"),
                       counted(each.kvHeads, "KV head"), each.headSize, counted(each.batch, "sequence"),
                       each.lengths == Lengths::Mixed ? "up to " : "", counted(each.seq, "token"));
}

std::string label(const Case& each)
{
    return fmt::format("{}/{} × {} × {}", each.heads, each.kvHeads, each.headSize, formatCount(each.seq));
}

bool fits(Case each, Bytes room)
{
    // Slots are 32-bit, and a token has an entry in the list of appends.
    constexpr Count kMostTokens = 1 << 26;
    // Queries, outputs and their FP64 references.
    constexpr Bytes kBytesPerQueryElement = 40;
    const Bytes queries = kBytesPerQueryElement * real(each.batch * each.heads * each.headSize);
    return std::max(cacheBytes(each), queries) <= room && each.batch * std::max(each.seq, each.block) <= kMostTokens;
}

bool shrink(Request& request)
{
    // Mixed lengths need a few sequences to be mixed.
    constexpr Count kFewSequences = 4;
    return reduce(*std::ranges::max_element(request.batches), kFewSequences) || reduce(request.shape.seq, 16);
}

} // namespace

constinit const Operation kPagedKv{
    .key = "paged-kv",
    .help = "One decode step of one attention layer",
    .readsCache = true,
    .precisions = kCovered,
    .dimensions = kDimensions,
    .plan = plan,
    .check = check,
    .predictedBytes = cacheBytes,
    .describe = describe,
    .label = label,
    .fits = fits,
    .shrink = shrink,
};

} // namespace sim
