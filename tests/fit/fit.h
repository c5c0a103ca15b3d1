#pragma once

#include "tests/fit/benchmarks.h"

#include <array>

namespace fit {

struct Constant {
    const char* name;
    double sim::SpeedConstants::* member;
    /// A round figure of the right order. No fit starts from the shipped values, which have seen every source.
    double start;
};

inline constexpr std::array kConstants{
    Constant{"weightBandwidthShare", &sim::SpeedConstants::weightBandwidthShare, 0.7},
    Constant{"kvBandwidthShare", &sim::SpeedConstants::kvBandwidthShare, 0.7},
    Constant{"computeShare", &sim::SpeedConstants::computeShare, 0.7},
    Constant{"narrowFormatExponent", &sim::SpeedConstants::narrowFormatExponent, 1},
    Constant{"unpackBytes", &sim::SpeedConstants::unpackBytes, 0.1},
    Constant{"cachedTokenBytes", &sim::SpeedConstants::cachedTokenBytes, 100},
    Constant{"activationBytes", &sim::SpeedConstants::activationBytes, 10},
    Constant{"allReduceBytes", &sim::SpeedConstants::allReduceBytes, 1e6},
    Constant{"allReducePeerBytes", &sim::SpeedConstants::allReducePeerBytes, 1e6},
    Constant{"promptLayerSeconds", &sim::SpeedConstants::promptLayerSeconds, 1e-5},
    Constant{"tensorRtStepSeconds", &sim::SpeedConstants::tensorRtStepSeconds, 1e-3},
    Constant{"tensorRtSequenceSeconds", &sim::SpeedConstants::tensorRtSequenceSeconds, 1e-5},
    Constant{"vllmStepSeconds", &sim::SpeedConstants::vllmStepSeconds, 1e-3},
    Constant{"vllmSequenceSeconds", &sim::SpeedConstants::vllmSequenceSeconds, 1e-5},
};
static_assert(kConstants.size() * sizeof(double) == sizeof(sim::SpeedConstants), "Every constant must be fitted");

/// Robust least squares on log(predicted / measured). Throws std::runtime_error if it does not converge.
sim::SpeedConstants fitConstants(const std::vector<Benchmark>& benchmarks);

} // namespace fit
