#pragma once

#include "sim/probe/attention_problem.h"

// Decode attention over a paged KV cache on the CPU. Each call reads every filled slot once.
//
// The pool is [block][keys, values][KV head][strip], and a task takes all heads of a block together, so that it reads
// in long runs however the blocks are scattered. A strip holds 8 tokens:
//   keys    [dimension / 2][token][dimension % 2], so that a vector scores several tokens and no sum crosses it
//   values  [token][dimension]
#include <array>
#include <vector>

namespace sim::cpu {

struct CacheView {
    std::uint8_t* pool;
    Precision precision;
    Count kvHeads;
    Count headSize;
    Count stripsPerBlock;
    Count stripBytes;
    float scale;

    [[nodiscard]] std::uint8_t* keys(Count block, Count kvHead, Count stripInBlock) const
    {
        return pool + ((2 * block * kvHeads + kvHead) * stripsPerBlock + stripInBlock) * stripBytes;
    }
    /// From a strip of keys to its values.
    [[nodiscard]] Count valuesOffset() const { return kvHeads * stripsPerBlock * stripBytes; }
};

/// The softmax of each head over one split: `values` is the sum of exp(score − maximum) × value.
struct Partials {
    float* maxima; ///< [head]
    float* totals; ///< [head]: the sum of exp(score − maximum).
    float* values; ///< [head][dimension]
};

using StripPair = std::array<const std::uint8_t*, 2>;

/// Sixteen tokens of one KV head.
struct Step {
    StripPair keys;
    Count firstHead;  ///< Of the query heads that share them.
    Count firstToken; ///< Within the split.
};

/// One thread's working memory, kept between calls, on a cache line of its own.
struct alignas(64) Scratch {
    struct alignas(64) Line {
        std::array<float, 16> floats;
    };

    std::vector<Step> steps;
    std::vector<Line> lines;
};

/// Every head, over one split.
struct AttentionTask {
    Split split;
    Count heads;
    const std::int32_t* table; ///< The sequence's blocks; null without paging.
    const Half* queries;       ///< [head][dimension]
    float scoreScale;
    Partials result;
    Scratch* scratch;
};

/// Quantizes one token's keys and values, [KV head][dimension], into a slot.
void appendToken(const CacheView& cache, Count slot, const Half* keys, const Half* values);

void attend(const CacheView& cache, const AttentionTask& task);

} // namespace sim::cpu
