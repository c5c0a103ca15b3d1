// Decode attention over a paged KV cache, on tensor cores. A launch reads every filled strip once.
//
// A block takes one split of one sequence, one KV head, and up to 8 of the query heads that share it; the blocks of a
// larger group run side by side and meet in L2. Each warp takes 16 tokens at a time and keeps an online softmax. The
// warps merge through shared memory, and merge.cu joins the splits.
//
// Scores are Q × Kᵀ with a head in each of the first 8 rows, which leaves them in the very lanes that need them as
// the B operand of Vᵀ × Pᵀ. So lane 4g + t scores head g, and accumulates heads 2t and 2t + 1.

#include "cuda/kernels/cache_layout.cuh"
#include "cuda/kernels/unpack.cuh"

#include <numbers>

namespace cuda {
namespace {

constexpr float kNoScore = -1e30F;
constexpr float kLog2E = std::numbers::log2e_v<float>;
constexpr int kStepTokens = 2 * kStrip;

/// A lane's words, in the widest vectors that divide them, which alternate with those of `lanes` - 1 other lanes.
template <int Size>
HEADROOM_DEVICE Words<Size> loadVectors(const std::uint32_t* from, int lanes)
{
    constexpr int kVector = vectorWords(Size);
    Words<Size> words;
    HEADROOM_UNROLL
    for (int at = 0; at < Size; at += kVector) {
        const auto vector = loadOnce<kVector>(from + at * lanes);
        HEADROOM_UNROLL
        for (int word = 0; word < kVector; ++word) {
            words.at[at + word] = vector.at[word];
        }
    }
    return words;
}

template <CacheFormat Format, int HeadSize>
class Attention {
public:
    static HEADROOM_DEVICE void run(const AttentionArguments& arguments)
    {
        Attention warp(arguments);
        warp.attend(arguments);
        warp.share();
        barrier();
        warp.mergeWarps(arguments);
    }

private:
    static constexpr int kWords = laneWords(Format, HeadSize);
    static constexpr int kVector = vectorWords(kWords);
    static constexpr int kChunks = HeadSize / 16;
    static constexpr float kFactor = Format == CacheFormat::Fp8 ? kFp8Factor : 1;
    /// Where registers allow, the values are in flight while the keys are scored.
    static constexpr bool kLoadsValuesEarly = 4 * kWords + 6 * kChunks <= 180;
    /// Shared memory is [warp][head][dimensions, maximum, total], padded against bank conflicts.
    static constexpr int kSharedRow = HeadSize + 4;

    using Strips = Registers<const std::uint32_t*, 2>;
    using Loaded = Registers<Words<kWords>, 2>;

    explicit HEADROOM_DEVICE Attention(const AttentionArguments& arguments)
    {
        const int group = arguments.heads / arguments.cache.kvHeads;
        const int blocksPerGroup = (group + kHeadsPerBlock - 1) / kHeadsPerBlock;
        const int firstInGroup = blockIndex() % blocksPerGroup * kHeadsPerBlock;
        m_kvHead = blockIndex() / blocksPerGroup % arguments.cache.kvHeads;
        m_split = blockIndex() / blocksPerGroup / arguments.cache.kvHeads;
        m_firstHead = m_kvHead * group + firstInGroup;
        m_heads = min(kHeadsPerBlock, group - firstInGroup);
        m_sequence = arguments.splits[3 * m_split];
        m_end = arguments.splits[3 * m_split + 2];
    }

    HEADROOM_DEVICE void loadQuery(const AttentionArguments& arguments)
    {
        // Rows past the group repeat its last head, and are never stored.
        const int head = m_sequence * arguments.heads + m_firstHead + min(lane() / 4, m_heads - 1);
        m_query = loadVectors<2 * kChunks>(arguments.queries + (std::int64_t{head} * 4 + lane() % 4) * 2 * kChunks, 1);
    }

    static HEADROOM_DEVICE int lane() { return threadIndex() % kWarp; }

    /// The two strips from `token` on. Past the split's end, the last strip stands in, and is masked later.
    [[nodiscard]] HEADROOM_DEVICE Strips find(const AttentionArguments& arguments, int token) const
    {
        Strips strips;
        HEADROOM_UNROLL
        for (int half = 0; half < 2; ++half) {
            const auto strip = static_cast<unsigned>(min(token + half * kStrip, m_end - 1)) / kStrip;
            const auto entry = static_cast<int>(strip / arguments.cache.stripsPerBlock);
            const int block =
                arguments.tables != nullptr ? arguments.tables[m_sequence * arguments.tableWidth + entry] : m_sequence;
            strips.at[half] = stripAt(arguments.cache, kWords, block, m_kvHead,
                                      static_cast<int>(strip) - entry * arguments.cache.stripsPerBlock) +
                              lane() * kVector;
        }
        return strips;
    }

    static HEADROOM_DEVICE Loaded load(const Strips& strips, int offset)
    {
        return {{loadVectors<kWords>(strips.at[0] + offset, kWarp), loadVectors<kWords>(strips.at[1] + offset, kWarp)}};
    }

    /// A lane's elements 2 × `pair` and the next, as halves.
    static HEADROOM_DEVICE std::uint32_t halves(const Words<kWords>& words, int pair)
    {
        if constexpr (Format == CacheFormat::Fp16) {
            return words.at[pair];
        } else if constexpr (Format == CacheFormat::Fp8) {
            return unpackFp8(words.at[pair / 2], pair % 2);
        } else {
            return unpackInt8(words.at[pair / 2], pair % 2);
        }
    }

    HEADROOM_DEVICE void attend(const AttentionArguments& arguments)
    {
        constexpr int kStride = kAttentionWarps * kStepTokens;
        const float scale = arguments.scoreScale * kFactor * kLog2E;
        int token = arguments.splits[3 * m_split + 1] + threadIndex() / kWarp * kStepTokens;
        // The host wrote the tables. Kernels write the queries and the cache.
        Strips strips = find(arguments, token);
        awaitEarlierKernels();
        admitNextKernel();
        loadQuery(arguments);
        for (; token < m_end; token += kStride) {
            const Loaded keys = load(strips, 0);
            Loaded values;
            if constexpr (kLoadsValuesEarly) {
                values = load(strips, kWarp * kWords);
            }
            // The next step's table entries arrive while this step's data does.
            const Strips next = find(arguments, token + kStride);
            const Words<2> weights = weigh(score(keys, scale, m_end - token));
            if constexpr (!kLoadsValuesEarly) {
                values = load(strips, kWarp * kWords);
            }
            HEADROOM_UNROLL
            for (int chunk = 0; chunk < kChunks; ++chunk) {
                multiply16(m_sums.at[chunk],
                           {{halves(values.at[0], 2 * chunk), halves(values.at[0], 2 * chunk + 1),
                             halves(values.at[1], 2 * chunk), halves(values.at[1], 2 * chunk + 1)}},
                           weights.at[0], weights.at[1]);
            }
            strips = next;
        }
    }

    /// For tokens 2t and 2t + 1 of each strip, in powers of two.
    [[nodiscard]] HEADROOM_DEVICE Registers<float, 4> score(const Loaded& keys, float scale, int tokensLeft) const
    {
        Registers<Accumulator, 2> dots{};
        HEADROOM_UNROLL
        for (int at = 0; at < 2 * kChunks; ++at) {
            const int pair = at / 2 * 2;
            multiply16(dots.at[at % 2], {{m_query.at[pair], 0, m_query.at[pair + 1], 0}}, halves(keys.at[at % 2], pair),
                       halves(keys.at[at % 2], pair + 1));
        }
        Registers<float, 4> scores;
        HEADROOM_UNROLL
        for (int at = 0; at < 4; ++at) {
            const bool filled = at / 2 * kStrip + lane() % 4 * 2 + at % 2 < tokensLeft;
            scores.at[at] = filled ? dots.at[at / 2].at[at % 2] * scale : kNoScore;
        }
        return scores;
    }

    /// Brings the sums to the new maximum, and returns the step's softmax weights as halves.
    HEADROOM_DEVICE Words<2> weigh(const Registers<float, 4>& scores)
    {
        float maximum = fmaxf(fmaxf(fmaxf(scores.at[0], scores.at[1]), fmaxf(scores.at[2], scores.at[3])), m_maximum);
        maximum = fmaxf(maximum, shuffle(maximum, lane() ^ 1));
        maximum = fmaxf(maximum, shuffle(maximum, lane() ^ 2));
        const float shrink = power2(m_maximum - maximum);
        const float shrinkEven = shuffle(shrink, lane() % 4 * 8);
        const float shrinkOdd = shuffle(shrink, lane() % 4 * 8 + 4);
        HEADROOM_UNROLL
        for (int at = 0; at < 4 * kChunks; ++at) {
            m_sums.at[at / 4].at[at % 4] *= at % 2 == 0 ? shrinkEven : shrinkOdd;
        }
        m_maximum = maximum;
        m_total *= shrink;
        Words<2> weights{};
        HEADROOM_UNROLL
        for (int at = 0; at < 4; ++at) {
            const float weight = power2(scores.at[at] - maximum);
            m_total += weight;
            weights.at[at / 2] |= floatToHalf(weight) << (at % 2 * 16);
        }
        return weights;
    }

    HEADROOM_DEVICE void share()
    {
        float* rows = sharedFloats() + threadIndex() / kWarp * kHeadsPerBlock * kSharedRow;
        HEADROOM_UNROLL
        for (int at = 0; at < 4 * kChunks; ++at) {
            rows[(lane() % 4 * 2 + at % 2) * kSharedRow + at / 2 * 8 + lane() / 4] = m_sums.at[at / 4].at[at % 4];
        }
        m_total += shuffle(m_total, lane() ^ 1);
        m_total += shuffle(m_total, lane() ^ 2);
        if (lane() % 4 == 0) {
            rows[lane() / 4 * kSharedRow + HeadSize] = m_maximum;
            rows[lane() / 4 * kSharedRow + HeadSize + 1] = m_total;
        }
    }

    /// A warp that had no tokens left a maximum of `kNoScore`, and so counts for nothing.
    HEADROOM_DEVICE void mergeWarps(const AttentionArguments& arguments) const
    {
        for (int at = threadIndex(); at < m_heads * HeadSize; at += kAttentionWarps * kWarp) {
            const float* row = sharedFloats() + at / HeadSize * kSharedRow;
            float maximum = kNoScore;
            HEADROOM_UNROLL
            for (int warp = 0; warp < kAttentionWarps; ++warp) {
                maximum = fmaxf(maximum, row[warp * kHeadsPerBlock * kSharedRow + HeadSize]);
            }
            float total = 0;
            float sum = 0;
            HEADROOM_UNROLL
            for (int warp = 0; warp < kAttentionWarps; ++warp) {
                const float* own = row + warp * kHeadsPerBlock * kSharedRow;
                const float weight = power2(own[HeadSize] - maximum);
                total += weight * own[HeadSize + 1];
                sum += weight * own[at % HeadSize];
            }
            const std::int64_t partial = std::int64_t{m_split} * arguments.heads + m_firstHead + at / HeadSize;
            arguments.partials.values[partial * HeadSize + at % HeadSize] = sum * kFactor;
            if (at % HeadSize == 0) {
                arguments.partials.maxima[partial] = maximum;
                arguments.partials.totals[partial] = total;
            }
        }
    }

    int m_split;
    int m_sequence;
    int m_end;
    int m_kvHead;
    int m_firstHead;
    int m_heads;
    Words<2 * kChunks> m_query{};
    Registers<Accumulator, kChunks> m_sums{};
    float m_maximum = kNoScore;
    float m_total = 0; ///< Of this lane's own tokens, until `share`.
};

} // namespace

// Named attention_<format>_<head size>.
#define HEADROOM_ATTENTION_IN(name, format, size)                                                                      \
    HEADROOM_KERNEL(attention_##name##_##size, AttentionArguments, kAttentionWarps* kWarp,                             \
                    Attention<CacheFormat::format, size>::run)
#define HEADROOM_ATTENTION(size)                                                                                       \
    HEADROOM_ATTENTION_IN(fp16, Fp16, size)                                                                            \
    HEADROOM_ATTENTION_IN(fp8, Fp8, size)                                                                              \
    HEADROOM_ATTENTION_IN(int8, Int8, size)

HEADROOM_ATTENTION(64)
HEADROOM_ATTENTION(80)
HEADROOM_ATTENTION(96)
HEADROOM_ATTENTION(112)
HEADROOM_ATTENTION(128)
HEADROOM_ATTENTION(144)
HEADROOM_ATTENTION(160)
HEADROOM_ATTENTION(176)
HEADROOM_ATTENTION(192)
HEADROOM_ATTENTION(208)
HEADROOM_ATTENTION(224)
HEADROOM_ATTENTION(240)
HEADROOM_ATTENTION(256)

} // namespace cuda
