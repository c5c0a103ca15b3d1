#pragma once

#include "sim/units.h"

namespace sim {

/// What datasheets do not say about an engine step. None depends on the model or the GPU.
/// The defaults are what `headroom-fit-speed` prints; docs/simulation/speed.md gives the formulas.
struct SpeedConstants {
    double weightBandwidthShare = 0.767; ///< Of the peak, when reading weights.
    double kvBandwidthShare = 0.862;     ///< Of the peak, when reading the cache.
    double computeShare = 0.642;         ///< Of the 16-bit peak.
    double narrowFormatExponent = 0.761; ///< A format with r times the 16-bit peak multiplies r^this times as fast.

    // Work that is priced as the memory traffic that would take as long.
    Bytes unpackBytes = 0.301;         ///< To scale or widen one quantized weight.
    Bytes cachedTokenBytes = 373;      ///< To find and weigh one cached token in one layer, however few its heads.
    Bytes activationBytes = 8.56;      ///< Norms and residuals, for one hidden element in one layer.
    Bytes allReduceBytes = 6.11e6;     ///< On the link, to start one all-reduce.
    Bytes allReducePeerBytes = 1.04e6; ///< On the link, to wait for each other GPU in it.

    double promptLayerSeconds = 62.4e-6;      ///< Kernel launches: a step with a prompt cannot replay a CUDA graph.
    double tensorRtStepSeconds = 1.65e-3;     ///< Scheduling and sampling.
    double tensorRtSequenceSeconds = 4.92e-6; ///< Host work for each sequence in a step.
    double vllmStepSeconds = 2.1e-3;
    double vllmSequenceSeconds = 69.6e-6;
};

/// The median of |predicted / measured - 1| over published benchmarks, each predicted by a fit without its source.
constexpr double kTypicalSpeedError = 0.07;
/// Nine in ten of those errors are smaller than this.
constexpr double kLargeSpeedError = 0.22;

} // namespace sim
