#pragma once

#include "sim/step.h"

#include <algorithm>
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
    /// Static: until the whole batch has a first token. Concurrent: a client's wait, in the queue too.
    /// Saturated: from a request's admission, since the queue is as long as one cares to make it.
    double firstTokenSeconds = 0;
    double tokenSeconds = 0;    ///< Between two tokens of one request.
    double tokensPerSecond = 0; ///< Output over all GPUs, prefill time included.
    Count runningBatch = 0;     ///< The batch, or as much of it as the KV pool and the engine run at once.
    bool fits = false;          ///< The pool holds at least one request.
    StepTime step;              ///< Sums to `tokenSeconds`, so it includes any delay by other requests' prompts.
    Roofline roofline;
    std::vector<std::string> warnings;
};

/// Throws InputError if the model does not allow the TP degree.
Speed speed(const Scenario& scenario, const SpeedConstants& constants = {});

} // namespace sim
