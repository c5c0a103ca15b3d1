#pragma once

#include "sim/measure/request.h"
#include "sim/probe/minifloat.h"

#include <span>
#include <vector>

namespace sim {

/// Random weights and activations in a plain layout, with the FP64 results that a kernel must match.
/// Rows of weights and activations are padded with zeros to whole groups.
struct GemvProblem {
    Precision precision = Precision::Fp16;
    Count rows = 0;
    Count cols = 0;
    Count groups = 0; ///< In each row.

    std::vector<Half> halves;       ///< [row][col], for FP16.
    std::vector<std::int8_t> codes; ///< [row][col], for INT8 and INT4: a weight is its code times its scale.
    std::vector<Half> scales;       ///< [row][group]
    std::vector<Half> activations;  ///< [batch][col]

    std::vector<double> expected; ///< [batch][row], from the quantized weights.
    double quantizationError = 0; ///< How far those results are from the FP16 weights' results.
    std::string note;             ///< For the report.

    [[nodiscard]] Count paddedCols() const { return groups * kGroupSize; }
    [[nodiscard]] bool quantized() const { return precision != Precision::Fp16; }
    /// 16, 8 or 4.
    [[nodiscard]] int bits() const { return static_cast<int>(info(precision).weightBits); }
    /// The bytes that one product must read.
    [[nodiscard]] Bytes bytesRead() const;
    /// Of one copy, in whole tiles.
    [[nodiscard]] Bytes bytesHeld() const { return real(roundUp(rows, 16) * paddedCols() * bits()) / 8; }
    /// A kernel's output, whose items lie `stride` apart, in the order of `expected`.
    [[nodiscard]] std::vector<float> withoutPadding(const std::vector<float>& output, Count batch, Count stride) const;
};

/// With `roundActivations`, `expected` uses activations rounded to INT8 in groups, as the CPU's integer kernels do.
GemvProblem makeGemvProblem(const Case& measured, bool roundActivations);

/// Rounds one group of weights to the nearest of `bits`-bit codes, and returns their scale.
Half quantizeGroup(std::span<const float, kGroupSize> weights, int bits, std::span<std::int8_t> codes);

} // namespace sim
