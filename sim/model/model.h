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

    bool operator==(const Experts&) const = default;
};

/// The format of a checkpoint that is already quantized.
struct StoredFormat {
    Precision precision = Precision::Fp16;
    double bits = 16; ///< A weight, with scales and zero points.

    bool operator==(const StoredFormat&) const = default;
};

/// The shape of a decoder-only transformer.
struct Model {
    std::string name;
    Count layers = 0;
    Count hidden = 0;
    Count heads = 0;
    Count kvHeads = 0;
    Count headSize = 0;
    Count mlpWidth = 0;
    Count vocabulary = 0;
    Count context = 0;       ///< The longest sequence it is made for; 0 if its config does not say.
    Count slidingLayers = 0; ///< Layers that keep only the last `window` tokens.
    Count window = 0;
    Experts experts;
    bool tiedEmbeddings = false;
    bool qkvBias = false;
    bool outputBias = false;
    bool mlpBias = false;
    bool qkNorm = false;
    std::optional<StoredFormat> stored;

    bool operator==(const Model&) const = default;

    [[nodiscard]] Count denseLayers() const { return layers - experts.layers; }
};

} // namespace sim
