#pragma once

#include "sim/json_fields.h"
#include "sim/model/model.h"

#include <string_view>

namespace sim {

/// Where a config gives a size. Without a key, the family has no such setting.
struct Size {
    const char* key = nullptr;
    Count otherwise = 0;         ///< If the config leaves it out; 0 for no default.
    const char* alias = nullptr; ///< Another spelling, which wins if both are there.

    [[nodiscard]] const char* keyIn(const JsonFields& config) const
    {
        return alias != nullptr && config.has(alias) ? alias : key;
    }
    /// 0 if it is null, or left out with no default.
    [[nodiscard]] Count optional(const JsonFields& config, Count most) const
    {
        const char* found = keyIn(config);
        return found != nullptr && config.has(found) ? config.number(found, 1, most).value_or(0) : otherwise;
    }
    [[nodiscard]] Count required(const JsonFields& config, Count most) const
    {
        const Count value = optional(config, most);
        if (value == 0) {
            config.fail(keyIn(config), "is missing");
        }
        return value;
    }
};

/// Where a config turns something on. Without a key, it is fixed. As in Python, null is off.
struct Switch {
    const char* key = nullptr;
    bool otherwise = false;

    [[nodiscard]] bool on(const JsonFields& config) const
    {
        return key != nullptr && config.has(key) ? config.flag(key) : otherwise;
    }
};

/// Which layers keep only a window of tokens, unless `layer_types` lists them.
struct Sliding {
    Switch enabled;
    Count defaultWindow = 0;
    Size fullEvery;    ///< Every n-th layer is full.
    bool late = false; ///< The first `max_window_layers` layers are full.
};

/// Which layers have experts.
enum class ExpertLayers {
    None,
    All,
    Stepped,    ///< By `decoder_sparse_step` and `mlp_only_layers`.
    AfterDense, ///< By `first_k_dense_replace` and `moe_layer_freq`.
    Listed,     ///< By a hybrid's list of layers.
};

struct ExpertKeys {
    ExpertLayers layers = ExpertLayers::None;
    Size count;
    Size width{"moe_intermediate_size"};
    Count defaultPerToken = 0;
    Count defaultDenseLayers = 0;
    Count defaultShared = 0; ///< Above 0, the family reads `n_shared_experts`.
    bool bias = false;
};

/// What a `model_type` implies. The members' defaults describe Llama without its bias switches.
struct Family {
    std::string_view type;
    std::string_view architecture;
    Size layers{"num_hidden_layers"};
    Size hidden{"hidden_size"};
    Size heads{"num_attention_heads"};
    Size kvHeads{"num_key_value_heads"}; ///< With none, as many as query heads.
    Size headSize{"head_dim"};           ///< With none, the hidden size over the heads.
    Size mlpWidth{"intermediate_size"};
    Count mlpRatio = 0; ///< Times the hidden size, if the config gives no width.
    Size vocabulary{"vocab_size"};
    Size context{"max_position_embeddings"};
    Switch tied{"tie_word_embeddings"};
    Switch qkvBias;
    Switch outputBias;
    Switch mlpBias;
    Switch parallelMlp;
    Norms norms;
    bool gatedMlp = true;
    bool headBias = false;
    bool qkNorm = false;
    bool attentionSinks = false;
    Sliding sliding;
    ExpertKeys experts;
    /// Reads what only this family has, once the attention heads are known.
    void (*readOwn)(const JsonFields& config, Model& model) = nullptr;
};

} // namespace sim
