#pragma once

#include "sim/precision.h"
#include "sim/units.h"

#include <optional>
#include <string>

namespace sim {

/// The MLPs of a mixture-of-experts model.
struct Experts {
    Count layers = 0; ///< Layers that have experts in place of the dense MLP.
    Count count = 0;
    Count perToken = 0;
    Count width = 0;
    Count sharedWidth = 0; ///< Of the shared experts together, which every token passes through.
    Count latentSize = 0;  ///< What the hidden state is narrowed to for the experts; 0 if it is not.
    bool bias = false;     ///< On the routed experts and the router.

    bool operator==(const Experts&) const = default;
};

/// Multi-head latent attention (MLA) caches one compressed vector a token, from which every head's key and value
/// follow.
struct LatentAttention {
    Count kvRank = 0;
    Count queryRank = 0; ///< 0 if queries are not compressed.
    Count ropeSize = 0;  ///< The part of a key that carries its position, and is cached as it is.
    Count nopeSize = 0;  ///< The rest of a key.
    Count valueSize = 0;

    bool operator==(const LatentAttention&) const = default;
};

/// The Mamba-2 layers of a hybrid. Each keeps a state of fixed size for a sequence, however long.
struct Mamba {
    Count layers = 0;
    Count heads = 0;
    Count headSize = 0;
    Count groups = 0;
    Count stateSize = 0;
    Count convKernel = 0;
    bool projectionBias = false;
    bool convBias = false;
    bool fp32State = false;

    bool operator==(const Mamba&) const = default;
};

struct Norms {
    Count perLayer = 2;
    Count afterLayers = 1;
    Count vectors = 1; ///< Of each norm: a scale, and in LayerNorm a bias too.

    bool operator==(const Norms&) const = default;
};

/// The image encoder of a multimodal model, in parameters. Engines load it, but no text token passes through it.
struct Encoder {
    Count split = 0;  ///< Divided among the GPUs.
    Count copied = 0; ///< Whole on each GPU.

    bool operator==(const Encoder&) const = default;

    [[nodiscard]] bool sized() const { return split > 0; }
};

/// The matrices that a checkpoint has quantized, from most to fewest.
enum class Quantized { All, AllButAttention, ExpertsOnly };

/// The format of a checkpoint that is already quantized.
struct StoredFormat {
    Precision precision = Precision::Fp16;
    double bits = 16; ///< A weight, with scales and zero points.
    Quantized reach = Quantized::All;

    bool operator==(const StoredFormat&) const = default;
};

/// The shape of a decoder-only language model.
struct Model {
    std::string name;
    Count layers = 0;
    Count hidden = 0;
    Count heads = 0;
    Count kvHeads = 0;  ///< 1 with latent attention, whose cache all heads share.
    Count headSize = 0; ///< Of a query or key.
    Count mlpWidth = 0; ///< 0 if no layer has a dense MLP.
    Count vocabulary = 0;
    Count context = 0;       ///< The longest sequence it is made for; 0 if its config does not say.
    Count slidingLayers = 0; ///< Layers that keep only the last `window` tokens.
    Count window = 0;
    Count layersWithoutAttention = 0; ///< A hybrid's layer is one thing: Mamba, attention, an MLP or experts.
    Count layersWithoutMlp = 0;       ///< With neither a dense MLP nor experts.
    Count positions = 0;              ///< Rows of learned position embeddings.
    Count embeddingSize = 0;          ///< 0 unless embeddings are projected to and from the hidden size.
    Experts experts;
    std::optional<LatentAttention> latent;
    Mamba mamba;
    Norms norms;
    bool gatedMlp = true;     ///< Three matrices, not two.
    bool parallelMlp = false; ///< Attention and the MLP run side by side, and share an all-reduce.
    bool tiedEmbeddings = false;
    bool qkvBias = false;
    bool outputBias = false;
    bool mlpBias = false;
    bool headBias = false;
    bool qkNorm = false;
    bool attentionSinks = false;
    std::optional<Encoder> encoder;
    std::optional<StoredFormat> stored;
    std::string config; ///< The JSON that the rest was read from.

    bool operator==(const Model&) const = default;

    /// Layers with attention, which are those that hold a KV cache.
    [[nodiscard]] Count kvLayers() const { return layers - layersWithoutAttention; }
    [[nodiscard]] Count fullLayers() const { return kvLayers() - slidingLayers; }
    [[nodiscard]] Count denseLayers() const { return layers - layersWithoutMlp - experts.layers; }
    [[nodiscard]] Count allReducesPerLayer() const { return parallelMlp || layersWithoutMlp > 0 ? 1 : 2; }
};

} // namespace sim
