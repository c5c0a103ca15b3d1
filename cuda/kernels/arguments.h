#pragma once

#include <cstdint>

// What the host and the kernels agree on: each kernel takes one of these structs by value.
namespace cuda {

constexpr int kWarp = 32;

constexpr int kTileRows = 16;
constexpr int kGroupCols = 128;
/// Above a batch of 8 a thread holds twice the sums and activations, so a block has half the threads.
constexpr int kMostGemvWarps = 16;

struct GemvArguments {
    const std::uint32_t* weights;
    const std::uint32_t* scales;
    const std::uint32_t* activations; ///< [batch][col], FP16.
    float* output;                    ///< [batch][row], with rows padded to whole tiles.
    int tiles;
    int groups;
    int batch;
};

constexpr int kStrip = 8; ///< Tokens.
constexpr int kHeadsPerBlock = 8;
constexpr int kAttentionWarps = 4;

enum class CacheFormat { Fp16, Fp8, Int8 };

struct CacheArguments {
    std::uint32_t* pool;
    CacheFormat format;
    int kvHeads;
    int headSize;
    int stripsPerBlock;
    float scale;
};

struct AppendArguments {
    CacheArguments cache;
    const std::int32_t* tokens; ///< Pairs: a row of `keys` and `values`, and the slot to put it in.
    const std::uint16_t* keys;  ///< [row][KV head][dimension], FP16.
    const std::uint16_t* values;
};

/// The online softmax of each head over each split: `values` is the sum of 2^(score − maximum) × value.
struct PartialArguments {
    float* maxima; ///< [split][head]
    float* totals;
    float* values; ///< [split][head][dimension]
};

struct AttentionArguments {
    CacheArguments cache;
    PartialArguments partials;
    const std::int32_t* splits; ///< Triples: sequence, first token, end token.
    const std::int32_t* tables; ///< [sequence][tableWidth]; null without paging.
    const std::uint32_t* queries;
    int tableWidth;
    int heads;
    float scoreScale;
};

struct MergeArguments {
    PartialArguments partials;
    const std::int32_t* firstSplit;
    float* output; ///< [sequence][head][dimension]
    int heads;
    int headSize;
    float scale;
};

constexpr int kMostMergeThreads = 512;
constexpr int kSplitsInFlight = 4; ///< For each thread of the merge.
constexpr int kMergeFloats = 6;    ///< In shared memory, for each thread.

constexpr int kReadThreads = 256;
constexpr int kReadVectorsPerThread = 8;

struct ReadArguments {
    const std::uint32_t* data;
    std::uint32_t* sink;
    std::int64_t vectors; ///< Of 16 bytes.
};

} // namespace cuda
