#pragma once

#include "sim/model/model.h"

#include <vector>

namespace sim {

enum class TensorRole {
    Attention,
    Mlp,
    Expert,
    Embedding, ///< Looked up, not multiplied.
    Head,      ///< The output projection; with tied embeddings, the embedding too.
    Small,     ///< Norms, biases and routers.
};

/// `copies` matrices that each map `cols` inputs to `rows` outputs.
struct Tensor {
    TensorRole role;
    Count rows;
    Count cols;
    Count copies;

    [[nodiscard]] Count parameters() const { return rows * cols * copies; }
    [[nodiscard]] bool quantizable() const
    {
        return role == TensorRole::Attention || role == TensorRole::Mlp || role == TensorRole::Expert;
    }
};

/// KV heads on each of `tp` GPUs. With more GPUs than heads, each GPU keeps a copy of one.
Count kvHeadsPerGpu(const Model& model, Count tp);

/// Every weight that one of `tp` GPUs holds.
std::vector<Tensor> tensors(const Model& model, Count tp);

Count parameterCount(const Model& model);

} // namespace sim
