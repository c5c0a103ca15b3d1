#pragma once

#include "sim/form.h"
#include "sim/model/model.h"

#include <array>

namespace sim {

/// The initial values are Llama-3.1-8B's.
inline constexpr std::array kCustomModelFields{
    FormField{"name", "Name", "Custom model"},
    FormField{"layers", "Layers", "32"},
    FormField{"hidden", "Hidden size", "4096"},
    FormField{"heads", "Attention heads", "32"},
    FormField{"kv_heads", "KV heads", "8"},
    FormField{"head_size", "Head size", "128"},
    FormField{"mlp_width", "MLP or expert width", "14336"},
    FormField{"vocabulary", "Vocabulary", "128256"},
    FormField{"context", "Context length", "131072"},
    FormField{"experts", "Experts (0 for none)", "0"},
    FormField{"experts_per_token", "Experts per token", "2"},
};

/// A model built like Llama, or with experts like Mixtral: gated MLPs, no biases and an output head of its own.
/// Throws an InputError that names the field.
Model customModel(const FormValues& values);

} // namespace sim
