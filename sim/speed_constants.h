#pragma once

#include "sim/units.h"

namespace sim {

/// What datasheets do not say about an engine step. None depends on the model or the GPU.
/// The defaults are what `headroom-fit-speed` prints; docs/simulation/speed.md gives the formulas.
struct SpeedConstants {
    double weightBandwidthShare = 0.774; ///< Of the peak, when reading weights.
    double kvBandwidthShare = 0.863;     ///< Of the peak, when reading the cache.
    double computeShare = 0.645;         ///< Of the 16-bit peak.
    double narrowFormatExponent = 0.759; ///< A format with r times the 16-bit peak multiplies r^this times as fast.

    // Work that is priced as the memory traffic that would take as long.
    Bytes unpackBytes = 0.279;     ///< To scale or widen one quantized weight.
    Bytes cachedTokenBytes = 403;  ///< To find and weigh one cached token in one layer, however few its heads.
    Bytes activationBytes = 10.6;  ///< Norms and residuals, for one hidden element in one layer.
    Bytes allReduceBytes = 6.1e6;  ///< On the link, to start one all-reduce.
    Bytes allReducePeerBytes = 9e5; ///< On the link, to wait for each other GPU in it.

    double promptLayerSeconds = 60.8e-6; ///< Kernel launches: a step with a prompt cannot replay a CUDA graph.
    double tensorRtStepSeconds = 1.56e-3;     ///< Scheduling and sampling.
    double tensorRtSequenceSeconds = 4.79e-6; ///< Host work for each sequence in a step.
    double vllmStepSeconds = 2.0e-3;
    double vllmSequenceSeconds = 70e-6;
};

/// The median of |predicted / measured - 1| over published benchmarks, each predicted by a fit without its source.
constexpr double kTypicalSpeedError = 0.07;
/// Nine in ten of those errors are smaller than this.
constexpr double kLargeSpeedError = 0.23;

} // namespace sim
