#pragma once

#include "sim/model/model.h"

#include <vector>

namespace sim {

enum class TensorRole {
    Attention,
    Mlp,       ///< Dense MLPs and shared experts.
    Expert,    ///< Routed experts.
    Mixer,     ///< The projections into and out of a Mamba layer.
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
        return role != TensorRole::Embedding && role != TensorRole::Head && role != TensorRole::Small;
    }
};

/// KV heads on each of `tp` GPUs. With more GPUs than heads, each GPU keeps a copy of one.
Count kvHeadsPerGpu(const Model& model, Count tp);

/// The sizes of a Mamba layer on one GPU.
struct MambaShare {
    Count heads;
    Count inner;
    Count convChannels;
};

/// With more GPUs than groups, each GPU keeps a copy of one.
MambaShare mambaPerGpu(const Mamba& mamba, Count tp);

/// Every weight of the text model that one of `tp` GPUs holds.
std::vector<Tensor> tensors(const Model& model, Count tp);

/// The same, with the embeddings and the output head padded to `vocabulary` rows before they are split.
std::vector<Tensor> paddedTensors(const Model& model, Count tp, Count vocabulary);

/// Of the text model, with tied embeddings counted once.
Count parameterCount(const Model& model);

} // namespace sim
