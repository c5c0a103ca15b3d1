#pragma once

#include "sim/probe/gemv_problem.h"

// Weight-only GEMV on the CPU. Each call reads every weight and scale once.
//
// Rows are packed in tiles of 16, one row to each 32-bit lane, so no sum crosses lanes and a group's scales are one
// vector. A tile is a run of 64-byte lines that each give every row 4 bytes:
//   FP16  2 columns, as two runs of 16 halves
//   INT8  4 columns, as code + 128
//   INT4  8 columns, as code + 8: the first four in the low nibbles, the next four in the high
// The scales of all tiles follow, as [tile][group][row].
namespace sim::cpu {

constexpr Count kTileRows = 16;
constexpr Count kLineBytes = 64;

/// The activations in the form that a kernel multiplies by. Quantized weights meet INT8 activations.
struct PreparedActivations {
    float* floats;      ///< [col][batch], for FP16 weights.
    std::int8_t* codes; ///< [group][batch][col in group]
    float* scales;      ///< [group][batch]
    std::int32_t* sums; ///< [group][batch]: the sum of the codes times the offset that the weights carry.
};

struct GemvCall {
    int bits;
    Count groups;
    Count batch;
    const std::uint8_t* weights;
    const Half* scales;
    const Half* activations; ///< [batch][col]
    PreparedActivations prepared;
    float* output; ///< [batch][outputStride]
    Count outputStride;
};

void prepareActivations(const GemvCall& call, Count firstGroup, Count endGroup);
void multiplyTiles(const GemvCall& call, Count firstTile, Count endTile);

} // namespace sim::cpu
