#pragma once

#include "sim/measure/request.h"

#include <span>

namespace sim {

constexpr Count kMostSize = 1 << 24;

/// One number of an operation's shape.
struct Dimension {
    const char* key; ///< In a report and, with dashes, as a flag.
    Count Case::* member;
    const char* unit;
    const char* help;
    Count usual; ///< A probe's default: that of Llama-3.1-8B.
    Count most = kMostSize;
    const char* planned = nullptr; ///< What `plan` takes it from. With this, `headroom-cli` has the flag too.

    [[nodiscard]] std::string flag() const;
};

/// A kind of kernel, as everything outside the probes sees it. Each is one file in operations/.
struct Operation {
    const char* key; ///< Its command, and its word in a report.
    const char* help;
    /// It reads a KV cache, which has lengths and blocks. Otherwise it reads weights, which serve every batch.
    bool readsCache = false;
    std::span<const Precision> precisions;
    std::span<const Dimension> dimensions;

    /// For one of the scenario's layers. Throws InputError if the model has no such layer.
    Plan (*plan)(const Scenario&);
    /// Calls `requireCovered` on the shape.
    void (*check)(const Case&);
    /// What the simulator expects the weights or cache to occupy.
    Bytes (*predictedBytes)(const Case&);
    /// The shape in words, and then short enough for a bar's label.
    std::string (*describe)(const Case&);
    std::string (*label)(const Case&);
    bool (*fits)(Case, Bytes room);
    /// Makes the request a step smaller. False if nothing is left to take.
    bool (*shrink)(Request&);

    /// Names the precision, as a flag and in a report.
    [[nodiscard]] const char* precisionKey() const { return readsCache ? "kv" : "weights"; }
};

/// Unless `covered`, throws an InputError that says what the kernels take in place of `what`.
void requireCovered(bool covered, const std::string& what, const std::string& allowed);

/// Takes a quarter off, down to a multiple of `least`. False if nothing is left to take.
bool reduce(Count& value, Count least);

} // namespace sim
