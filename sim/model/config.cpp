#include "sim/model/config.h"

#include "sim/json_fields.h"
#include "sim/model/families.h"
#include "sim/model/stored_format.h"
#include "sim/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sim {
namespace {

// Several times the largest published sizes, and small enough that a parameter count fits 63 bits.
constexpr Count kMostLayers = 1 << 10;
constexpr Count kMostHidden = 1 << 17;
constexpr Count kMostHeads = 1 << 11;
constexpr Count kMostHeadSize = 1 << 12;
constexpr Count kMostWidth = 1 << 20;
constexpr Count kMostExperts = 1 << 13;
constexpr Count kMostVocabulary = 1 << 22;
constexpr Count kMostPositions = Count{1} << 31;

const Family& findFamily(const JsonFields& config)
{
    const std::string type = config.text("model_type");
    if (type.empty()) {
        config.fail("model_type", "is missing, so this is not a Hugging Face model config");
    }
    const auto family = std::ranges::find(kFamilies, type, &Family::type);
    if (family == kFamilies.end()) {
        std::vector<std::string> known;
        known.reserve(kFamilies.size());
        for (const Family& each : kFamilies) {
            known.emplace_back(each.type);
        }
        config.fail("model_type", fmt::format("is {}, a family that Headroom cannot size yet. It reads {}",
                                              inQuotes(type), listed(known, "and")));
    }
    // A classifier or a custom class of the same family has other weights.
    for (const std::string& architecture : config.texts("architectures")) {
        if (!sameIgnoringCase(architecture, family->architecture)) {
            config.fail("architectures", fmt::format("names {}; of this family, Headroom sizes only {}",
                                                     inQuotes(architecture), family->architecture));
        }
    }
    return *family;
}

void readAttention(const JsonFields& config, const Family& family, Model& model)
{
    model.heads = config.size("num_attention_heads", kMostHeads);
    const bool useDefault = !config.has("num_key_value_heads") && family.defaultKvHeads > 0;
    model.kvHeads =
        config.number("num_key_value_heads", 1, kMostHeads).value_or(useDefault ? family.defaultKvHeads : model.heads);
    if (model.heads % model.kvHeads != 0) {
        config.fail("num_key_value_heads", fmt::format("is {}{}; it must divide the {} attention heads", model.kvHeads,
                                                       useDefault ? " by default" : "", model.heads));
    }
    model.headSize = config.number("head_dim", 1, kMostHeadSize).value_or(family.defaultHeadSize);
    if (model.headSize == 0) {
        if (model.hidden % model.heads != 0) {
            config.fail("hidden_size", fmt::format("is {}; without \"head_dim\" it must be a multiple of the {} heads",
                                                   model.hidden, model.heads));
        }
        model.headSize = model.hidden / model.heads;
    }
    model.qkNorm = family.qkNorm;
}

void readBiases(const JsonFields& config, const Family& family, Model& model)
{
    const bool switchable = family.biases == Biases::Attention || family.biases == Biases::AttentionAndMlp;
    model.outputBias = switchable && config.flag("attention_bias");
    model.qkvBias = model.outputBias || family.biases == Biases::Qkv;
    model.mlpBias = family.biases == Biases::AttentionAndMlp && config.flag("mlp_bias");
}

void readWindow(const JsonFields& config, const Family& family, Model& model)
{
    if (family.sliding == Sliding::Never || (family.sliding != Sliding::Always && !config.flag("use_sliding_window"))) {
        return;
    }
    const Count window = config.has("sliding_window") ? config.number("sliding_window", 1, kMostPositions).value_or(0)
                                                      : family.defaultWindow;
    Count layers = model.layers;
    if (const auto types = config.texts("layer_types"); !types.empty()) {
        if (std::ssize(types) != model.layers) {
            config.fail("layer_types", fmt::format("lists {} layers; the model has {}", types.size(), model.layers));
        }
        layers = std::ranges::count(types, "sliding_attention");
    } else if (family.sliding == Sliding::SwitchedLate) {
        constexpr Count kDefaultFullLayers = 28;
        layers -= config.number("max_window_layers", 0, kMostLayers).value_or(kDefaultFullLayers);
    }
    if (window > 0 && layers > 0) {
        model.window = window;
        model.slidingLayers = layers;
    }
}

void readExperts(const JsonFields& config, const Family& family, Model& model)
{
    Experts& experts = model.experts;
    // Transformers 5 saves every family's expert count under Mixtral's key.
    experts.count =
        config.size(config.has("num_local_experts") ? "num_local_experts" : family.expertCountKey, kMostExperts);
    experts.perToken = config.size("num_experts_per_tok", experts.count);
    experts.width = config.size(family.expertWidthKey, kMostWidth);
    experts.layers = model.layers;
    if (family.mixesDenseLayers) {
        const Count step = config.number("decoder_sparse_step", 1, kMostLayers).value_or(1);
        const std::vector<Count> dense = config.numbers("mlp_only_layers");
        for (Count layer = 0; layer < model.layers; ++layer) {
            if ((layer + 1) % step != 0 || std::ranges::find(dense, layer) != dense.end()) {
                --experts.layers;
            }
        }
    }
}

} // namespace

Model parseConfig(std::string_view text, std::string name)
{
    return readConfig(parseJson(text), std::move(name));
}

Model readConfig(const nlohmann::json& json, std::string name)
{
    const JsonFields config(json);
    const Family& family = findFamily(config);
    Model model;
    model.name = std::move(name);
    model.layers = config.size("num_hidden_layers", kMostLayers);
    model.hidden = config.size("hidden_size", kMostHidden);
    model.vocabulary = config.size("vocab_size", kMostVocabulary);
    model.context = config.number("max_position_embeddings", 1, kMostPositions).value_or(0);
    model.tiedEmbeddings = config.flag("tie_word_embeddings");
    readAttention(config, family, model);
    readBiases(config, family, model);
    readWindow(config, family, model);
    if (family.expertCountKey != nullptr) {
        readExperts(config, family, model);
    }
    if (model.denseLayers() > 0) {
        model.mlpWidth = config.size("intermediate_size", kMostWidth);
    }
    if (const auto quantization = config.object("quantization_config")) {
        model.stored = readStoredFormat(*quantization);
    }
    return model;
}

} // namespace sim
