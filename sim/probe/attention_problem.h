#pragma once

#include "sim/measure/request.h"
#include "sim/probe/minifloat.h"

#include <vector>

namespace sim {

/// A token for the append kernel: its row of `keys` and `values`, and its slot in the pool.
struct Append {
    std::int32_t source;
    std::int32_t slot;
};

/// A stretch of one sequence that is attended to on its own and then merged with the others.
struct Split {
    std::int32_t sequence;
    std::int32_t first;
    std::int32_t end;
};

struct SplitPlan {
    std::vector<Split> splits;
    std::vector<std::int32_t> firstSplit; ///< Of each sequence, and the total last.
};

/// One decode step over a KV cache, with the FP64 results that a kernel must match. Tokens are drawn from a
/// vocabulary of random keys and values, so that the reference for a gibibyte of cache is exact and quick.
struct AttentionProblem {
    Case shape;
    Count blockTokens = 0; ///< Without paging, each sequence has one block of the full length.
    Count blocks = 0;
    std::vector<std::int32_t> lengths;
    Count tableWidth = 0;
    std::vector<std::int32_t> tables; ///< [sequence][tableWidth]; empty without paging.

    float scale = 1;           ///< A stored key or value times this is the real one.
    std::vector<Half> keys;    ///< [source][KV head][dimension]
    std::vector<Half> values;  ///< The same.
    std::vector<Half> queries; ///< [sequence][head][dimension]
    std::vector<Append> appends;

    std::vector<double> expected; ///< As `queries`, from the quantized cache.
    double quantizationError = 0; ///< How far those results are from an FP16 cache's.
    std::string note;             ///< For the report.

    [[nodiscard]] Count elementBytes() const { return shape.precision == Precision::Fp16 ? 2 : 1; }
    [[nodiscard]] Count tokenBytes() const { return 2 * shape.kvHeads * shape.headSize * elementBytes(); }
    [[nodiscard]] Count poolBytes() const { return blocks * blockTokens * tokenBytes(); }
    [[nodiscard]] Bytes bytesHeld() const { return real(poolBytes()); }
    /// The bytes that one step must read: the filled slots and their table entries.
    [[nodiscard]] Bytes bytesRead() const;
    /// What turns a query times a stored key into the softmax's argument.
    [[nodiscard]] float scoreScale() const;
    /// Cuts each sequence into equal splits of at most `tokens`, a multiple of two strips.
    [[nodiscard]] SplitPlan plan(Count tokens) const;
};

/// Every byte of a slot that holds no token. In each format it is a large value, so a kernel that uses one fails.
constexpr std::uint8_t kEmptySlotByte = 0x71;

AttentionProblem makeAttentionProblem(const Case& measured);

} // namespace sim
