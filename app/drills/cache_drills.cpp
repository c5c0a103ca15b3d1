#include "app/drills/calculation.h"
#include "sim/kv_cache.h"
#include "sim/memory.h"
#include "sim/model/tensors.h"

namespace app {
namespace {

using sim::Count;
using sim::formatCount;
using sim::real;

constexpr const char* kNoPair = "This forgets the factor of 2: each token has both a key and a value.";
constexpr const char* kQueryHeads = "This uses the query heads. Only the KV heads are cached, and there are fewer.";
constexpr const char* kBits = "This takes the bits in a value for its bytes, so a token seems 8 times too large.";
constexpr const char* kOneLayer = "This counts one layer's cache. Every attention layer keeps its own.";
constexpr const char* kOneSequence = "This is one sequence's cache. Each sequence in the batch has its own.";
constexpr const char* kWithQueries = "This uses a factor of 3, for queries, keys and values. Queries are not cached.";

double valueBytes(const sim::Scenario& scenario)
{
    return info(scenario.kv).kvBits / 8;
}

std::string shapeOf(const sim::Scenario& scenario)
{
    const sim::Model& model = scenario.model;
    return fmt::format("{} has {} layers, {} query heads, {} KV heads and a head size of {}. Its KV cache is in {}.",
                       model.name, model.layers, model.heads, model.kvHeads, model.headSize, info(scenario.kv).name);
}

std::string perToken(const sim::Scenario& scenario)
{
    const sim::Model& model = scenario.model;
    return fmt::format("2 × {} layers × {} × {} × {}", model.layers,
                       sim::counted(sim::kvHeadsPerGpu(model, scenario.tp), "KV head"), model.headSize,
                       sim::counted(static_cast<Count>(valueBytes(scenario)), "byte"));
}

sim::Scenario withCache(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isGrouped);
    scenario.kv = dice.oneOf({sim::Precision::Fp16, sim::Precision::Bf16, sim::Precision::Fp8});
    scenario.seq = std::min<Count>(scenario.model.context, dice.oneOf({2048, 4096, 8192, 16'384, 32'768}));
    scenario.batch = dice.oneOf({4, 8, 12, 16, 24, 32});
    return scenario;
}

/// The slips that any count of cache bytes invites.
std::vector<Mistake> cacheMistakes(const sim::Scenario& scenario, double key)
{
    const sim::Model& model = scenario.model;
    return {{"no-pair", key / 2, kNoPair},
            {"query-heads", key * real(model.heads) / real(model.kvHeads), kQueryHeads},
            {"bits", key * 8, kBits},
            {"with-queries", key * 1.5, kWithQueries},
            {"one-layer", key / real(model.layers), kOneLayer},
            {"one-head", key / real(model.kvHeads), "This counts a single KV head, as in multi-query attention."},
            {"grouped-twice", key * real(model.kvHeads) / real(model.heads),
             "This also scales by KV heads ÷ query heads. Counting the KV heads has already made that saving."},
            {"fp32", key * 4 / valueBytes(scenario), "This takes 4 bytes a value, as in FP32."}};
}

Drawn bytesPerToken(Dice& dice)
{
    const sim::Scenario scenario = withCache(dice);
    const double key = sim::budget(scenario).kvPerToken;
    return Calculation{shapeOf(scenario) + " How much cache does one token take?", kInKib, key, perToken(scenario),
                       cacheMistakes(scenario, key)};
}

Drawn batchCache(Dice& dice)
{
    const sim::Scenario scenario = withCache(dice);
    const double key = sim::budget(scenario).kv;
    std::vector<Mistake> mistakes = cacheMistakes(scenario, key);
    mistakes.push_back({"one-sequence", key / real(scenario.batch), kOneSequence});
    return Calculation{
        fmt::format("{} How large is the cache for {} sequences of {} tokens?", shapeOf(scenario), scenario.batch,
                    formatCount(scenario.seq)),
        kInGib, key, fmt::format("{} × {} × {} tokens", perToken(scenario), scenario.batch, formatCount(scenario.seq)),
        mistakes};
}

Drawn splitCache(Dice& dice)
{
    sim::Scenario scenario = withCache(dice);
    const double whole = sim::budget(scenario).kvPerToken;
    const sim::Model& model = scenario.model;
    // Few models are large enough for 16 GPUs, the one degree here that outnumbers their KV heads.
    scenario.tp = dice.oneOf({2, 4, 8, 16, 16, 16});
    const bool even =
        model.heads % scenario.tp == 0 && (model.kvHeads % scenario.tp == 0 || scenario.tp % model.kvHeads == 0);
    if (!even || real(sim::parameterCount(model)) < 1e9 * real(scenario.tp)) {
        return std::nullopt;
    }
    const double key = sim::kvBytesPerLayerToken(scenario) * real(model.layers);
    const double tp = real(scenario.tp);
    return Calculation{
        fmt::format("{} It is served at a tensor-parallel degree of {}, which gives each GPU whole heads. How much "
                    "cache does one token take on each GPU?",
                    shapeOf(scenario), scenario.tp),
        kInKib,
        key,
        "On each GPU, " + perToken(scenario),
        {{"not-split", whole, "This is the whole model's cache. Each GPU caches only the heads that it computes."},
         {"part-of-a-head", whole / tp,
          "This splits a KV head. With more GPUs than KV heads, each GPU keeps a whole copy of one."},
         {"split-twice", key / tp, "This divides the layers among the GPUs too. That is pipeline parallelism."},
         {"query-heads", whole * real(model.heads) / real(model.kvHeads) / tp, kQueryHeads},
         {"one-layer", key / real(model.layers), kOneLayer},
         {"with-queries", key * 1.5, kWithQueries},
         {"no-pair", key / 2, kNoPair}}};
}

Drawn windowedCache(Dice& dice)
{
    sim::Scenario scenario =
        dice.scenario([](const sim::Model& model) { return model.slidingLayers > 0 && model.fullLayers() > 0; });
    const sim::Model& model = scenario.model;
    scenario.seq = std::min<Count>(model.context, dice.oneOf({6144, 8192, 16'384, 32'768}));
    scenario.batch = dice.oneOf({8, 16, 24, 32, 64});
    const double key = sim::budget(scenario).kv;
    const double layerToken = sim::kvBytesPerLayerToken(scenario);
    const double slot = layerToken * real(scenario.batch);
    const double full = slot * real(model.fullLayers() * scenario.seq);
    return Calculation{
        fmt::format("{} has {} full-attention layers, and {} layers with a sliding window of {} tokens. A token takes "
                    "{} KiB of cache in each layer, and the engine frees what leaves a window. How large is the cache "
                    "for {} sequences of {} tokens?",
                    model.name, model.fullLayers(), model.slidingLayers, formatCount(model.window),
                    layerToken / sim::kKib, scenario.batch, formatCount(scenario.seq)),
        kInGib,
        key,
        fmt::format("({} × {} + {} × {}) × {} KiB × {}", model.fullLayers(), formatCount(scenario.seq),
                    model.slidingLayers, formatCount(model.window), layerToken / sim::kKib, scenario.batch),
        {{"no-window", slot * real(model.layers * scenario.seq), "This keeps every token in the windowed layers too."},
         {"all-windowed", slot * real(model.layers * model.window),
          "This applies the window to the full layers too. They keep every token."},
         {"full-layers-alone", full, "This leaves out the windowed layers, which still cache their window."},
         {"pair-twice", 2 * key, "This doubles for keys and values, which the size of a token already holds."},
         {"one-sequence", key / real(scenario.batch), kOneSequence},
         {"kinds-swapped", slot * real(model.slidingLayers * scenario.seq + model.fullLayers() * model.window),
          "This gives the window to the wrong set of layers."}}};
}

Drawn latentCache(Dice& dice)
{
    sim::Scenario scenario = dice.scenario([](const sim::Model& model) { return model.latent.has_value(); });
    scenario.seq = dice.oneOf({4096, 8192, 16'384, 32'768});
    scenario.batch = dice.oneOf({4, 8, 12, 16, 24, 32});
    const sim::Model& model = scenario.model;
    const sim::LatentAttention latent = model.latent.value_or(sim::LatentAttention());
    const double key = sim::budget(scenario).kv;
    const double width = real(latent.kvRank + latent.ropeSize);
    return Calculation{
        fmt::format("{} uses multi-head latent attention, with {} layers and {} heads. In each layer, a token's KV "
                    "latent has {} values, and its rotary key part has {}. The engine caches these in BF16. How large "
                    "is the cache for {} sequences of {} tokens?",
                    model.name, model.layers, model.heads, latent.kvRank, latent.ropeSize, scenario.batch,
                    formatCount(scenario.seq)),
        kInGib,
        key,
        fmt::format("{} layers × ({} + {}) × 2 bytes × {} × {} tokens", model.layers, latent.kvRank, latent.ropeSize,
                    scenario.batch, formatCount(scenario.seq)),
        {{"pair", 2 * key, "This doubles for keys and values, but both are rebuilt from the one latent."},
         {"each-head", key * real(model.heads), "This keeps a latent for each head. All the heads share one."},
         {"rotary-for-each-head", key * real(latent.kvRank + latent.ropeSize * model.heads) / width,
          "This keeps a rotary key for each head. All the heads share one."},
         {"latent-alone", key * real(latent.kvRank) / width,
          "This leaves out the rotary key part, which is cached too."},
         {"one-byte", key / 2, "This counts values, not bytes. BF16 takes 2 bytes a value."},
         {"one-layer", key / real(model.layers), kOneLayer},
         {"one-sequence", key / real(scenario.batch), kOneSequence}}};
}

Drawn largestBatch(Dice& dice)
{
    sim::Scenario scenario = withCache(dice);
    scenario.gpu = dice.dataCentreGpu();
    const sim::Budget memory = sim::budget(scenario);
    const auto rounded = [](double bytes) { return std::round(10 * bytes / sim::kGib) / 10; };
    const double sequence = memory.kvPerToken * real(scenario.seq) / sim::kGib;
    const double usable = rounded(memory.usable);
    const double weights = rounded(memory.weights);
    const double runtime = rounded(memory.runtime);
    const double fits = (usable - weights - runtime) / sequence;
    // The rounded figures in the stem must give the simulator's answer.
    if (fits < 4 || fits > 500 || std::floor(fits - 0.01) != memory.maxBatch ||
        std::floor(fits + 0.01) != memory.maxBatch) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("An engine may use {:.1f} GiB of a GPU. The weights of {} take {:.1f} GiB, and the runtime takes "
                    "{:.1f} GiB. One token's keys and values, over all layers, take {} KiB. How many sequences of {} "
                    "tokens fit at once?",
                    usable, scenario.model.name, weights, runtime, memory.kvPerToken / sim::kKib,
                    formatCount(scenario.seq)),
        kWhole,
        memory.maxBatch,
        fmt::format("({:.1f} − {:.1f} − {:.1f}) GiB ÷ ({} tokens × {} KiB), rounded down", usable, weights, runtime,
                    formatCount(scenario.seq), memory.kvPerToken / sim::kKib),
        {{"whole-gpu", usable / sequence, "This gives the cache all the memory. The weights and runtime come first."},
         {"no-runtime", (usable - weights) / sequence, "This leaves no room for the runtime."},
         {"pair-twice", fits / 2, "This doubles for keys and values, which the size of a token already holds."},
         {"weights-for-each", (usable - runtime) / (weights + sequence),
          "This gives each sequence its own copy of the weights. All of them share one."},
         {"weights-twice", (usable - 2 * weights - runtime) / sequence,
          "This leaves room for gradients as large as the weights. Inference has none."},
         {"half-full", fits * 2, "This assumes half-full sequences, but each has the stated length."}}};
}

Drawn blockWaste(Dice& dice)
{
    sim::Scenario scenario;
    scenario.block = dice.oneOf({16, 32, 64, 128});
    scenario.seq = dice.between(150, 3000);
    const Count batch = dice.oneOf({20, 40, 50, 64, 100});
    const Count block = scenario.blockSize();
    const sim::KvSlots held = sim::kvLayerKinds(scenario).front().perLayer;
    const double empty = held.reserved - held.used;
    if (empty == 0) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("A paged KV cache has blocks of {} tokens. It holds {} sequences of exactly {} tokens each, which "
                    "share no prefix. How many token slots are reserved but empty?",
                    block, batch, formatCount(scenario.seq)),
        kWhole,
        empty * real(batch),
        fmt::format("Each needs {0} blocks, so ({0} × {1} − {2}) × {3}", sim::ceilDiv(scenario.seq, block), block,
                    formatCount(scenario.seq), batch),
        {{"filled-part", (real(block) - empty) * real(batch), "This counts the filled part of each last block."},
         {"whole-block", real(block * batch), "This wastes a whole block for each sequence. The last is partly full."},
         {"half-block", real(block * batch) / 2,
          "Half a block each is the average over mixed lengths. These lengths are known."},
         {"one-sequence", empty, "This is one sequence's waste. A block belongs to one sequence, so each has its own."},
         {"spare-block", (empty + real(block)) * real(batch),
          "This adds a spare block to each. A block is taken only when a token needs it."},
         {"pair", 2 * empty * real(batch), "This doubles for keys and values, but one slot holds both."}}};
}

Drawn crossover(Dice& dice)
{
    const sim::Scenario scenario = withCache(dice);
    const sim::Budget memory = sim::budget(scenario);
    const double key = kInGib.shown(memory.weights) / memory.kvPerToken;
    std::vector<Mistake> mistakes = cacheMistakes(scenario, 1);
    for (Mistake& mistake : mistakes) {
        mistake.value = key / mistake.value;
    }

    return Calculation{
        fmt::format(
            "{} Its weights take {}. At about how many live tokens does the cache grow as large as the weights?",
            shapeOf(scenario), kInGib(memory.weights)),
        {1, " tokens"},
        key,
        fmt::format("{} ÷ ({})", kInGib(memory.weights), perToken(scenario)),
        mistakes};
}

constexpr std::string_view kCacheSource =
    "https://github.com/stas00/ml-engineering/blob/744d01e18b79/inference/README.md#L87-L108";

} // namespace

std::vector<Drill> cacheDrills()
{
    return {
        {"drill-kv-per-token", "4.6", "KV cache for one token", "2 × layers × KV heads × head size × bytes a value",
         "Each layer stores one key and one value for each KV head. Grouped-query attention saves memory by having "
         "fewer KV heads than query heads.",
         "Counting query heads, or forgetting that there are both keys and values.", kCacheSource, bytesPerToken},
        {"drill-kv-for-a-batch", "4.6", "KV cache for a batch", "bytes a token × sequences × tokens in each",
         "The cache grows in step with the live tokens, whether they come from more sequences or from longer ones.",
         "Stopping at one layer or one sequence.", kCacheSource, batchCache},
        {"drill-kv-under-tp", "7.3", "KV cache under tensor parallelism",
         "2 × layers × max(1, KV heads ÷ GPUs) × head size × bytes a value",
         "Tensor parallelism deals whole heads to the GPUs. Once there are more GPUs than KV heads, the heads are "
         "copied, and each GPU's cache stops shrinking.",
         "Dividing by the GPUs without asking whether there are enough KV heads.",
         "https://github.com/vllm-project/vllm-project.github.io/blob/c3a01c4a5807/_posts/"
         "2026-08-07-decode-context-parallelism.md#L19",
         splitCache},
        {"drill-kv-with-a-window", "4.6", "KV cache with sliding windows",
         "(full layers × length + windowed layers × window) × bytes a token in one layer × sequences",
         "A windowed layer's cache stops growing at its window. The full layers keep growing, so they dominate at long "
         "lengths.",
         "Treating all the layers alike.",
         "https://github.com/mistralai/mistral-inference/blob/2557e12d0e18/src/mistral_inference/cache.py#L13-L25",
         windowedCache},
        {"drill-kv-latent", "4.6", "KV cache with latent attention",
         "layers × (latent + rotary part) × bytes a value × tokens",
         "Latent attention caches one compressed vector a token, so there is no factor for heads, nor for keys and "
         "values.",
         "Using the usual formula's factors of 2 and of the heads.",
         "https://github.com/deepseek-ai/DeepSeek-V3/blob/9b4e9788e4a3/inference/model.py#L443-L444", latentCache},
        {"drill-largest-batch", "8.1", "The largest batch", "(memory − weights − runtime) ÷ cache of one sequence",
         "The weights and the runtime are paid once. What is left is the KV pool, and it sets how many sequences can "
         "run together.",
         "Dividing the whole GPU by the cache.",
         "https://github.com/vllm-project/vllm-project.github.io/blob/c3a01c4a5807/_posts/"
         "2025-09-05-anatomy-of-vllm.md#L120-L134",
         largestBatch},
        {"drill-block-waste", "4.6", "Waste in a paged cache", "(⌈length ÷ block⌉ × block − length) × sequences",
         "Paging wastes only the end of each sequence's last block, which is half a block on average.",
         "Charging a whole block, or the filled part of one.",
         "https://github.com/vllm-project/vllm-project.github.io/blob/c3a01c4a5807/_posts/2023-06-20-vllm.md#L74",
         blockWaste},
        {"drill-cache-passes-weights", "8.1", "When the cache passes the weights", "bytes of weights ÷ bytes a token",
         "Below this many live tokens, halving the weights frees more memory. Above it, halving the cache does.",
         "Getting the size of a token wrong, which moves the answer the opposite way.",
         "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/inference.md#L275-L287", crossover},
    };
}

} // namespace app
