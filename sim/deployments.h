#pragma once

#include "sim/memory.h"

namespace sim {

/// How far a search may lower the precisions. It never raises one.
enum class Rounding {
    None,
    EightBit, ///< Weights and cache: FP8 where the GPU has it, and otherwise INT8.
    FourBit,  ///< Weights in NVFP4 where the GPU has it, and otherwise INT4; the cache in 8 bits.
};

struct RoundingInfo {
    Rounding rounding;
    const char* key; ///< In JSON.
    const char* name;
};

inline constexpr std::array kRoundings{RoundingInfo{Rounding::None, "as-set", "Precisions as set"},
                                       RoundingInfo{Rounding::EightBit, "8-bit", "8-bit weights and cache"},
                                       RoundingInfo{Rounding::FourBit, "4-bit", "4-bit weights, 8-bit cache"}};

/// One engine on some GPUs of a kind, which holds a scenario's load.
struct Deployment {
    Scenario scenario;
    Bytes headroom = 0;      ///< On each GPU.
    double tokenSeconds = 0; ///< A decode step, with the whole load in the cache.
    /// What any lower precision costs, and the budget's warnings.
    std::vector<std::string> notes;
};

/// For the scenario's GPU and each one in the catalogue, the lowest stop of the TP slider at which the load fits.
/// The fewest GPUs come first, and among those the least memory. A GPU on which it never fits is left out.
std::vector<Deployment> smallestDeployments(const Scenario& scenario, Rounding rounding);

} // namespace sim
