#include "sim/model/family_readers.h"

#include "sim/model/family.h"
#include "sim/model/size_limits.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sim {
namespace {

constexpr const char* kPatternKey = "hybrid_override_pattern";

/// One letter a layer: M for Mamba, * for attention, - for an MLP and E for experts.
std::string hybridPattern(const JsonFields& config, const char* key)
{
    if (std::string_view(key) == kPatternKey) {
        std::string pattern = config.text(key);
        if (pattern.find_first_not_of("M*-E") != std::string::npos) {
            config.fail(key, "may hold only M (Mamba), * (attention), - (MLP) and E (experts)");
        }
        return pattern;
    }
    const std::map<std::string, char> letters{{"mamba", 'M'},     {"linear_attention", 'M'},
                                              {"attention", '*'}, {"full_attention", '*'},
                                              {"mlp", '-'},       {"moe", 'E'}};
    std::string pattern;
    for (const std::string& name : config.texts(key)) {
        const auto kind = letters.find(name);
        if (kind == letters.end()) {
            config.fail(key, fmt::format("lists {}; a layer must be mamba, attention, mlp or moe", inQuotes(name)));
        }
        pattern += kind->second;
    }
    return pattern;
}

Mamba readMamba(const JsonFields& config, Count layers)
{
    constexpr Count kMostConvKernel = 1 << 8;
    const Size groups{"n_groups", 8, "mamba_n_groups"};
    const std::string stateType = config.text("mamba_ssm_cache_dtype");
    if (!stateType.empty() && stateType != "auto" && stateType != "float32" && !stateType.ends_with("float16")) {
        config.fail("mamba_ssm_cache_dtype",
                    fmt::format("is {}; Headroom sizes float32, float16 and bfloat16", inQuotes(stateType)));
    }
    const Mamba mamba{.layers = layers,
                      .heads = Size{"mamba_num_heads", 128}.required(config, kMostHeads),
                      .headSize = Size{"mamba_head_dim", 64}.required(config, kMostHeadSize),
                      .groups = groups.required(config, kMostHeads),
                      .stateSize = Size{"ssm_state_size", 128}.required(config, kMostHeadSize),
                      .convKernel = Size{"conv_kernel", 4, "mamba_d_conv"}.required(config, kMostConvKernel),
                      .projectionBias = config.flag("use_bias"),
                      .convBias = config.flag("mamba_conv_bias", config.flag("use_conv_bias", true)),
                      .fp32State = stateType == "float32"};
    if (mamba.heads % mamba.groups != 0) {
        config.fail(groups.keyIn(config),
                    fmt::format("is {}; it must divide the {} Mamba heads", mamba.groups, mamba.heads));
    }
    return mamba;
}

} // namespace

void readFalcon(const JsonFields& config, Model& model)
{
    const bool newDecoder = config.flag("new_decoder_architecture");
    if (newDecoder) {
        model.kvHeads = config.number("num_kv_heads", 1, kMostHeads).value_or(model.heads);
        if (model.heads % model.kvHeads != 0) {
            config.fail("num_kv_heads",
                        fmt::format("is {}; it must divide the {} attention heads", model.kvHeads, model.heads));
        }
    } else if (Switch{"multi_query", true}.on(config)) {
        model.kvHeads = 1;
    }
    if (model.parallelMlp) {
        model.norms.perLayer = config.number("num_ln_in_parallel_attn", 1, 2).value_or(newDecoder ? 2 : 1);
    }
}

void readOpt(const JsonFields& config, Model& model)
{
    constexpr Count kPositionOffset = 2;
    readGpt2(config, model);
    model.positions += kPositionOffset;
    if (const Count size = config.number("word_embed_proj_dim", 1, kMostHidden).value_or(0); size != model.hidden) {
        model.embeddingSize = size;
    }
    if (!config.flag("do_layer_norm_before", true) || config.flag("_remove_final_layer_norm")) {
        model.norms.afterLayers = 0;
    }
    if (!config.flag("layer_norm_elementwise_affine", true)) {
        model.norms.vectors = 0;
    }
}

void readGpt2(const JsonFields& config, Model& model)
{
    if (model.context == 0) {
        config.fail(config.has("n_positions") ? "n_positions" : "max_position_embeddings", "is missing");
    }
    model.positions = model.context;
}

void readLatentAttention(const JsonFields& config, Model& model)
{
    model.latent = {.kvRank = Size{"kv_lora_rank", 512}.required(config, kMostHidden),
                    .queryRank = Size{"q_lora_rank", 1536}.optional(config, kMostHidden),
                    .ropeSize = Size{"qk_rope_head_dim", 64}.required(config, kMostHeadSize),
                    .nopeSize = Size{"qk_nope_head_dim", 128}.required(config, kMostHeadSize),
                    .valueSize = Size{"v_head_dim", 128}.required(config, kMostHeadSize)};
    model.headSize = model.latent->nopeSize + model.latent->ropeSize;
}

void readHybrid(const JsonFields& config, Model& model)
{
    const char* key = kPatternKey;
    for (const char* list : {"layers_block_type", "layer_types"}) {
        key = config.texts(list).empty() ? key : list;
    }
    const std::string pattern = hybridPattern(config, key);
    const auto count = [&](char kind) -> Count { return std::ranges::count(pattern, kind); };
    model.layers = std::ssize(pattern);
    if (pattern.empty()) {
        config.fail(key, "is missing");
    }
    if (model.layers > kMostLayers || count('*') == 0) {
        config.fail(
            key, fmt::format("must list at most {} layers, with attention in at least one", formatCount(kMostLayers)));
    }
    model.layersWithoutAttention = model.layers - count('*');
    model.layersWithoutMlp = count('*') + count('M');
    if (count('M') > 0) {
        model.mamba = readMamba(config, count('M'));
    }
    model.experts.layers = count('E');
    if (model.experts.layers > 0) {
        model.experts.sharedWidth = Size{"moe_shared_expert_intermediate_size", 7688}.required(config, kMostWidth);
        model.experts.latentSize = Size{"moe_latent_size"}.optional(config, kMostHidden);
    }
}

Encoder readSiglip(const JsonFields& vision, Count textHidden)
{
    constexpr Count kMostPixels = 1 << 14;
    constexpr Count kMostChannels = 1 << 6;
    const Count layers = Size{"num_hidden_layers", 12}.required(vision, kMostLayers);
    const Count hidden = Size{"hidden_size", 768}.required(vision, kMostHidden);
    const Count width = Size{"intermediate_size", 3072}.required(vision, kMostWidth);
    const Count patch = Size{"patch_size", 16}.required(vision, kMostPixels);
    const Count patchesAcross = Size{"image_size", 224}.required(vision, kMostPixels) / patch;
    const Count channels = Size{"num_channels", 3}.required(vision, kMostChannels);

    const Count splitInLayer = 4 * hidden * hidden + 3 * hidden + 2 * hidden * width + width;
    const Count copiedInLayer = 6 * hidden; // Two output biases and two LayerNorms.
    const Count embeddings = (channels * patch * patch + 1 + patchesAcross * patchesAcross) * hidden;
    const Count lastNormAndProjection = 3 * hidden + hidden * textHidden;
    // The pooling head is one more layer, with a probe vector in place of one LayerNorm.
    const Count poolingHead = vision.flag("vision_use_head", true) ? splitInLayer + 5 * hidden : 0;
    return {.split = layers * splitInLayer,
            .copied = layers * copiedInLayer + embeddings + lastNormAndProjection + poolingHead};
}

} // namespace sim
