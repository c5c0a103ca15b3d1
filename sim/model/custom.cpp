#include "sim/model/custom.h"

#include "sim/model/config.h"
#include "sim/model/size_limits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sim {

Model customModel(const FormValues& values)
{
    const Form form(kCustomModelFields, values);
    std::string name = form.text("name");
    nlohmann::json config;
    const auto copy = [&](const char* key, const char* configKey, Count most) {
        const Count value = form.count(key, 1, most);
        config[configKey] = value;
        return value;
    };
    copy("layers", "num_hidden_layers", kMostLayers);
    copy("hidden", "hidden_size", kMostHidden);
    const Count heads = copy("heads", "num_attention_heads", kMostHeads);
    if (const Count kvHeads = copy("kv_heads", "num_key_value_heads", kMostHeads); heads % kvHeads != 0) {
        form.fail("kv_heads", fmt::format("{} does not divide the {} attention heads", kvHeads, heads));
    }
    copy("head_size", "head_dim", kMostHeadSize);
    copy("mlp_width", "intermediate_size", kMostWidth);
    copy("vocabulary", "vocab_size", kMostVocabulary);
    copy("context", "max_position_embeddings", kMostPositions);

    const Count experts = form.count("experts", 0, kMostExperts);
    config["model_type"] = experts > 0 ? "mixtral" : "llama";
    if (experts > 0) {
        config["num_local_experts"] = experts;
        copy("experts_per_token", "num_experts_per_tok", experts);
    }
    return readConfig(config, std::move(name));
}

} // namespace sim
