#pragma once

#include "sim/precision.h"
#include "sim/units.h"

#include <string>

namespace sim {

/// Datasheet peaks, without sparsity.
struct Gpu {
    std::string id;
    std::string name;
    Bytes memory = 0;     ///< As nvidia-smi lists it.
    double bandwidth = 0; ///< Bytes a second.
    double link = 0;      ///< Bytes a second to another GPU, one way.
    double fp16Flops = 0;
    double fp8Flops = 0; ///< 0 where the GPU lacks the format.
    double fp4Flops = 0;
    double computeCapability = 0;

    bool operator==(const Gpu&) const = default;

    /// False for a floating-point format that this GPU has no arithmetic for.
    [[nodiscard]] bool supports(Precision precision) const
    {
        switch (precision) {
        case Precision::Bf16:
            return computeCapability >= 8;
        case Precision::Fp8:
            return fp8Flops > 0;
        case Precision::Nvfp4:
        case Precision::Mxfp4:
            return fp4Flops > 0;
        default:
            return true;
        }
    }
};

} // namespace sim
