#include "sim/model/config.h"

#include "sim/model/families.h"
#include "sim/model/size_limits.h"
#include "sim/model/stored_format.h"
#include "sim/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

namespace sim {
namespace {

/// A classifier or a custom class of the same family has other weights.
void checkArchitecture(const JsonFields& config, std::string_view expected)
{
    for (const std::string& architecture : config.texts("architectures")) {
        if (!sameIgnoringCase(architecture, expected)) {
            config.fail("architectures", fmt::format("names {}; of this family, Headroom sizes only {}",
                                                     inQuotes(architecture), expected));
        }
    }
}

const Family& findFamily(const JsonFields& config, std::string_view impliedType = {})
{
    const std::string type = config.has("model_type") ? config.text("model_type") : std::string(impliedType);
    if (type.empty()) {
        config.fail("model_type", "is missing, so this is not a Hugging Face model config. Open the config.json that "
                                  "lies beside the model's weights");
    }
    const std::span families(kFamilies);
    const auto family = std::ranges::find(families, type, &Family::type);
    if (family == families.end()) {
        std::vector<std::string> known;
        known.reserve(kFamilies.size());
        for (const Family& each : kFamilies) {
            known.emplace_back(each.type);
        }
        config.fail("model_type", fmt::format("is {}, a family that Headroom cannot size. It reads {}", inQuotes(type),
                                              listed(known, "and")));
    }
    checkArchitecture(config, family->architecture);
    return *family;
}

/// Options that make a model of a known family something other than a stack of causal layers of one shape.
void refuseVariants(const JsonFields& config)
{
    for (const char* key : {"add_cross_attention", "is_encoder_decoder", "use_bidirectional_attention"}) {
        if (config.flag(key)) {
            config.fail(key, "is true; Headroom sizes only decoders that attend to their own earlier tokens");
        }
    }
    for (const char* key : {"per_layer_config", "block_configs", "pruned_heads"}) {
        if (config.filled(key)) {
            config.fail(key, "gives layers different shapes, which Headroom cannot size");
        }
    }
}

void readAttention(const JsonFields& config, const Family& family, Model& model)
{
    model.heads = family.heads.required(config, kMostHeads);
    model.kvHeads = family.kvHeads.optional(config, kMostHeads);
    if (model.kvHeads == 0) {
        model.kvHeads = model.heads;
    } else if (model.heads % model.kvHeads != 0) {
        config.fail(family.kvHeads.key, fmt::format("is {}{}; it must divide the {} attention heads", model.kvHeads,
                                                    config.has(family.kvHeads.key) ? "" : " by default", model.heads));
    }
    model.headSize = family.headSize.optional(config, kMostHeadSize);
    if (model.headSize == 0) {
        if (model.hidden % model.heads != 0) {
            config.fail(family.hidden.keyIn(config),
                        fmt::format("is {}; {}it must be a multiple of the {} heads", model.hidden,
                                    family.headSize.key == nullptr ? "" : "without \"head_dim\" ", model.heads));
        }
        model.headSize = model.hidden / model.heads;
    }
}

Count slidingLayers(const JsonFields& config, const Sliding& sliding, Count layers)
{
    if (const auto types = config.texts("layer_types"); !types.empty()) {
        if (std::ssize(types) != layers) {
            config.fail("layer_types", fmt::format("lists {} layers; the model has {}", types.size(), layers));
        }
        for (const std::string& type : types) {
            if (type != "sliding_attention" && type != "full_attention") {
                config.fail("layer_types", fmt::format("lists {}; Headroom sizes full_attention and sliding_attention",
                                                       inQuotes(type)));
            }
        }
        return std::ranges::count(types, "sliding_attention");
    }
    if (sliding.late) {
        constexpr Count kDefaultFullLayers = 28;
        return layers - config.number("max_window_layers", 0, kMostLayers).value_or(kDefaultFullLayers);
    }
    return sliding.fullEvery.otherwise > 0 ? layers - layers / sliding.fullEvery.required(config, kMostLayers) : layers;
}

void readWindow(const JsonFields& config, const Sliding& sliding, Model& model)
{
    if (!sliding.enabled.on(config)) {
        return;
    }
    const Count window = Size{"sliding_window", sliding.defaultWindow}.optional(config, kMostPositions);
    const Count layers = slidingLayers(config, sliding, model.layers);
    if (window > 0 && layers > 0) {
        model.window = window;
        model.slidingLayers = layers;
    }
}

Count expertLayers(const JsonFields& config, const ExpertKeys& keys, const Model& model)
{
    Count found = 0;
    if (keys.layers == ExpertLayers::Stepped) {
        const Count step = config.number("decoder_sparse_step", 1, kMostLayers).value_or(1);
        const std::vector<Count> dense = config.numbers("mlp_only_layers");
        for (Count layer = step - 1; layer < model.layers; layer += step) {
            found += !std::ranges::contains(dense, layer) ? 1 : 0;
        }
    } else if (keys.layers == ExpertLayers::AfterDense) {
        const Count step = config.number("moe_layer_freq", 1, kMostLayers).value_or(1);
        const Count first = config.number("first_k_dense_replace", 0, kMostLayers).value_or(keys.defaultDenseLayers);
        found = std::max<Count>(0, ceilDiv(model.layers, step) - ceilDiv(first, step));
    } else {
        found = keys.layers == ExpertLayers::All ? model.layers : model.experts.layers;
    }
    return found;
}

void readExperts(const JsonFields& config, const ExpertKeys& keys, Model& model)
{
    Experts& experts = model.experts;
    experts.layers = expertLayers(config, keys, model);
    if (experts.layers == 0) {
        return;
    }
    experts.count = keys.count.required(config, kMostExperts);
    experts.perToken = Size{"num_experts_per_tok", keys.defaultPerToken}.required(config, experts.count);
    if (experts.perToken > experts.count) {
        config.fail("num_experts_per_tok", fmt::format("is {} by default; the model has {}", experts.perToken,
                                                       counted(experts.count, "expert")));
    }
    experts.width = keys.width.required(config, kMostWidth);
    experts.bias = keys.bias;
    if (keys.defaultShared > 0) {
        const char* key = "n_shared_experts";
        experts.sharedWidth = experts.width * (config.has(key) ? config.number(key, 0, kMostSharedExperts).value_or(0)
                                                               : keys.defaultShared);
    }
}

Model readText(const JsonFields& config, const Family& family)
{
    refuseVariants(config);
    Model model{.layers = family.layers.required(config, kMostLayers),
                .hidden = family.hidden.required(config, kMostHidden),
                .vocabulary = family.vocabulary.required(config, kMostVocabulary),
                .context = family.context.optional(config, kMostPositions),
                .norms = family.norms,
                .gatedMlp = family.gatedMlp,
                .parallelMlp = family.parallelMlp.on(config),
                .tiedEmbeddings = family.tied.on(config),
                .qkvBias = family.qkvBias.on(config),
                .outputBias = family.outputBias.on(config),
                .mlpBias = family.mlpBias.on(config),
                .headBias = family.headBias,
                .qkNorm = family.qkNorm,
                .attentionSinks = family.attentionSinks};
    readAttention(config, family, model);
    if (family.readOwn != nullptr) {
        family.readOwn(config, model);
    }
    readWindow(config, family.sliding, model);
    readExperts(config, family.experts, model);
    if (model.denseLayers() > 0) {
        const bool implied = family.mlpRatio > 0 && !config.filled(family.mlpWidth.key);
        model.mlpWidth = implied ? family.mlpRatio * model.hidden : family.mlpWidth.required(config, kMostWidth);
    }
    if (const auto quantization = config.object("quantization_config")) {
        model.stored = readStoredFormat(*quantization);
    }
    return model;
}

/// A text model with an encoder in front of it. Only Gemma 3's encoder is sized.
Model readMultimodal(const JsonFields& config, const JsonFields& text)
{
    const bool gemma = config.text("model_type") == "gemma3";
    Model model = readText(text, findFamily(text, gemma ? "gemma3_text" : ""));
    model.encoder = Encoder{};
    if (gemma) {
        checkArchitecture(config, "Gemma3ForConditionalGeneration");
        model.tiedEmbeddings = model.tiedEmbeddings && kUsuallyTied.on(config);
        if (const auto vision = config.object("vision_config")) {
            model.encoder = readSiglip(*vision, model.hidden);
        }
    }
    if (const auto quantization = config.object("quantization_config")) {
        model.stored = readStoredFormat(*quantization);
    }
    return model;
}

} // namespace

Model parseConfig(std::string_view text, std::string name)
{
    return readConfig(parseJson(text), std::move(name));
}

Model readConfig(const nlohmann::json& json, std::string name)
{
    const JsonFields config(json);
    const auto text = config.object("text_config");
    if (!text && config.text("model_type") == "gemma3") {
        config.fail("text_config", "is missing");
    }
    Model model = text ? readMultimodal(config, *text) : readText(config, findFamily(config));
    model.name = std::move(name);
    model.config = json.dump();
    return model;
}

std::string configText(const Model& model)
{
    return model.config;
}

} // namespace sim
