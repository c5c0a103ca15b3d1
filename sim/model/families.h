#pragma once

#include "sim/units.h"

#include <array>
#include <string_view>

namespace sim {

enum class Biases {
    None,
    Qkv,             ///< Always, on the query, key and value projections.
    Attention,       ///< If `attention_bias`, on all four attention projections.
    AttentionAndMlp, ///< Also on the MLP, if `mlp_bias`.
};

enum class Sliding {
    Never,
    Always,       ///< Every layer, whenever there is a window.
    Switched,     ///< Every layer, if `use_sliding_window`.
    SwitchedLate, ///< The layers from `max_window_layers` on, if `use_sliding_window`.
};

/// What a `model_type` implies. The defaults are those of its config class in Hugging Face Transformers.
struct Family {
    std::string_view type;
    std::string_view architecture;
    Biases biases = Biases::None;
    bool qkNorm = false;
    Count defaultKvHeads = 0;  ///< 0: as many as query heads.
    Count defaultHeadSize = 0; ///< 0: the hidden size over the heads.
    Sliding sliding = Sliding::Never;
    Count defaultWindow = 0;
    const char* expertCountKey = nullptr;
    const char* expertWidthKey = nullptr;
    bool mixesDenseLayers = false; ///< Reads `decoder_sparse_step` and `mlp_only_layers`.
};

inline constexpr std::array kFamilies{
    Family{.type = "llama", .architecture = "LlamaForCausalLM", .biases = Biases::AttentionAndMlp},
    Family{.type = "mistral",
           .architecture = "MistralForCausalLM",
           .defaultKvHeads = 8,
           .sliding = Sliding::Always,
           .defaultWindow = 4096},
    Family{.type = "mixtral",
           .architecture = "MixtralForCausalLM",
           .defaultKvHeads = 8,
           .sliding = Sliding::Always,
           .expertCountKey = "num_local_experts",
           .expertWidthKey = "intermediate_size"},
    Family{.type = "qwen2",
           .architecture = "Qwen2ForCausalLM",
           .biases = Biases::Qkv,
           .defaultKvHeads = 32,
           .sliding = Sliding::SwitchedLate,
           .defaultWindow = 4096},
    Family{.type = "qwen3",
           .architecture = "Qwen3ForCausalLM",
           .biases = Biases::Attention,
           .qkNorm = true,
           .defaultKvHeads = 32,
           .defaultHeadSize = 128,
           .sliding = Sliding::SwitchedLate,
           .defaultWindow = 4096},
    Family{.type = "qwen3_moe",
           .architecture = "Qwen3MoeForCausalLM",
           .biases = Biases::Attention,
           .qkNorm = true,
           .defaultKvHeads = 4,
           .sliding = Sliding::Switched,
           .defaultWindow = 4096,
           .expertCountKey = "num_experts",
           .expertWidthKey = "moe_intermediate_size",
           .mixesDenseLayers = true},
};

} // namespace sim
