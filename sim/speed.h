#pragma once

#include "sim/scenario.h"

#include <string>
#include <vector>

namespace sim {

/// The work behind one output token on each GPU, prompts included, against the datasheet peaks.
struct Roofline {
    double flopsPerToken = 0;
    Bytes weightBytesPerStep = 0;
    Bytes kvBytesPerStep = 0;
    double tokensPerStep = 0;
    double peakFlops = 0;
    double bandwidth = 0;

    [[nodiscard]] Bytes bytesPerToken() const { return (weightBytesPerStep + kvBytesPerStep) / tokensPerStep; }
    /// FLOPs for each byte read.
    [[nodiscard]] double intensity() const { return flopsPerToken / bytesPerToken(); }
    /// The intensity at which compute takes over from memory as the bound.
    [[nodiscard]] double ridge() const { return peakFlops / bandwidth; }
    [[nodiscard]] bool memoryBound() const { return intensity() < ridge(); }
    /// The most tokens a second that the peaks allow at an intensity.
    [[nodiscard]] double roof(double atIntensity) const
    {
        return std::min(peakFlops, bandwidth * atIntensity) / flopsPerToken;
    }
};

struct Speed {
    double firstTokenSeconds = 0;
    double tokenSeconds = 0;    ///< Between two tokens of one request.
    double tokensPerSecond = 0; ///< Output over all GPUs, prefill time included.
    Count runningBatch = 0;     ///< The batch, or as much of it as the KV pool holds.
    bool fits = false;          ///< The pool holds at least one request.
    Roofline roofline;
    std::vector<std::string> warnings;
};

/// Throws InputError if the model does not allow the TP degree.
Speed speed(const Scenario& scenario);

} // namespace sim
