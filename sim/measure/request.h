#pragma once

#include "sim/measure/operations/list.h"
#include "sim/scenario.h"

#include <string>
#include <vector>

namespace sim {

constexpr std::size_t kMostCases = 64;
constexpr Count kMostGemvBatch = 16;
/// The attention kernels store tokens in strips of this many, so a block holds whole strips.
constexpr Count kStripTokens = 8;

/// One kernel on one layer of one GPU.
struct Case {
    const Operation* kernel = &kGemv;
    Precision precision = Precision::Fp16; ///< Of the weights, or of the cache.
    Count batch = 1;

    // GEMV: `cols` inputs to `rows` outputs.
    Count rows = 0;
    Count cols = 0;

    // Attention.
    Count heads = 0;
    Count kvHeads = 0;
    Count headSize = 0;
    Count seq = 0;
    Lengths lengths = Lengths::Full;
    Count block = kNoPaging;

    bool operator==(const Case&) const = default;
};

/// What the simulator expects the case's weights or cache to occupy.
Bytes predictedBytes(const Case& measured);

/// "13,824 × 5,120", or "32 heads, 8 KV heads of 128; 16 sequences of up to 4,096 tokens".
std::string describeShape(const Case& measured);

/// What a probe is asked: one shape, at every combination of the listed settings.
struct Request {
    Case shape;
    std::vector<Precision> precisions;
    std::vector<Count> batches;
    std::vector<Count> blocks{kNoPaging};
    Count threads = 0; ///< On the CPU; 0 for every core.
    Count gpuIndex = 0;
    Count mostMib = 0; ///< Scale the shape down until no case is larger; 0 to stop only at the free memory.

    [[nodiscard]] std::vector<Case> cases() const;
};

/// A request, and in words what it takes from the scenario and what it sets itself.
struct Plan {
    Request request;
    std::string summary;
};

/// Throws an InputError that names any setting that the kernels do not cover.
void checkCovered(const Request& request);

/// The probe's command line for a request.
std::vector<std::string> probeArguments(const Request& request);

} // namespace sim
