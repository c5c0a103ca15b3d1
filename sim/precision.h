#pragma once

#include "sim/units.h"

#include <string_view>

namespace sim {

enum class Precision { Fp32, Fp16, Bf16, Fp8, Int8, Int4, Nvfp4, Mxfp4 };

/// Weights that share one 16-bit scale in INT4, and in the INT8 kernels.
constexpr Count kGroupSize = 128;

/// Bits a weight, counting its share of the group's scale.
constexpr double withGroupScale(double bits, Count groupSize = kGroupSize)
{
    return bits + 16 / real(groupSize);
}

/// What a format costs in accuracy and calibration, and the page that says so.
struct Quality {
    std::string_view text;
    std::string_view source;
};

struct PrecisionInfo {
    Precision precision;
    std::string_view key;    ///< In files and flags.
    std::string_view name;   ///< On screen.
    std::string_view scheme; ///< Bits of weights and of activations, on a GPU that supports the format.
    double weightBits;       ///< With scales.
    double kvBits;
    Quality weightQuality;
    Quality kvQuality;
};

const PrecisionInfo& info(Precision precision);
/// Throws InputError for an unknown key.
Precision parsePrecision(std::string_view text);

} // namespace sim
