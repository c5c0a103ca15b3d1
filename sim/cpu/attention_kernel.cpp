#include "sim/cpu/attention_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/attention_kernel.cpp"
#include <hwy/foreach_target.h> // Before any other Highway header.

#include "sim/cpu/vector_ops-inl.h"

#include <hwy/contrib/math/math-inl.h>

#include <array>
#include <cmath>
#include <span>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {
namespace {

constexpr Count kPrefetchBytes = 2048;
constexpr int kSums = kRegisters / 2;
constexpr float kNoScore = -1e30F;

// A format loads a vector of cached elements. Its numbers are the stored ones divided by `kFactor`.
struct Fp16 {
    static constexpr Count kBytes = 2;
    static constexpr float kFactor = 1;
    static HWY_INLINE Floats load(const std::uint8_t* from) { return loadHalves(from); }
};

struct Int8 {
    static constexpr Count kBytes = 1;
    static constexpr float kFactor = 1;
    static HWY_INLINE Floats load(const std::uint8_t* from)
    {
        const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), from);
        return hn::ConvertTo(kFloats, hn::PromoteTo(kInts, hn::BitCast(hn::Rebind<std::int8_t, FloatTag>(), bytes)));
    }
};

/// E4M3's bits moved to their places in an FP16 give the same number over 256, subnormals included.
struct Fp8 {
    static constexpr Count kBytes = 1;
    static constexpr float kFactor = 256;
    static HWY_INLINE Floats load(const std::uint8_t* from)
    {
        const hn::Rebind<std::int16_t, FloatTag> wide;
        const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), from);
        const auto extended = hn::PromoteTo(wide, hn::BitCast(hn::Rebind<std::int8_t, FloatTag>(), bytes));
        const auto half = hn::AndNot(hn::Set(wide, 0x4000), hn::ShiftLeft<7>(extended));
        return hn::PromoteTo(kFloats, hn::BitCast(hn::Rebind<hwy::float16_t, FloatTag>(), half));
    }
};

/// A split's steps, in the order of their addresses within each block. Past its end, the last strip stands in.
void listSteps(const CacheView& cache, const AttentionTask& task, std::vector<Step>& steps)
{
    const Count end = ceilDiv(task.split.end, kStripTokens);
    const Count run = roundUp(cache.stripsPerBlock, 2);
    const auto firstHeadsKeys = [&](Count strip) {
        const Count entry = strip / cache.stripsPerBlock;
        return cache.keys(task.table != nullptr ? task.table[entry] : task.split.sequence, 0,
                          strip % cache.stripsPerBlock);
    };
    steps.clear();
    for (Count strip = task.split.first / kStripTokens; strip < end;) {
        const Count first = std::ssize(steps);
        for (const Count stop = std::min(end, (strip / run + 1) * run); strip < stop; strip += 2) {
            steps.push_back({{firstHeadsKeys(strip), firstHeadsKeys(std::min(strip + 1, end - 1))},
                             0,
                             strip * kStripTokens - task.split.first});
        }
        // Each further head repeats the steps of the one before.
        const Count apart = cache.stripsPerBlock * cache.stripBytes;
        const Count group = task.heads / cache.kvHeads;
        for (Count at = first, stop = first + (std::ssize(steps) - first) * (cache.kvHeads - 1); at < stop; ++at) {
            const Step step = steps[at];
            steps.push_back({{step.keys[0] + apart, step.keys[1] + apart}, step.firstHead + group, step.firstToken});
        }
    }
}

/// One or two strips of keys or values, and what the first of the heads that share them reads and writes.
struct Operands {
    StripPair strips;
    StripPair later; ///< The strips to fetch meanwhile.
    Count size;      ///< Of a head, and so from one head's vector to the next's.
    float* vector;   ///< The query, or the sum of values.
    Count stride;    ///< From one head's scores to the next's.
    float* scores;
};

/// A vector holds two dimensions of each token that it covers.
template <typename Format, int Heads, int Strips>
HWY_INLINE void score(const Operands& at)
{
    constexpr int kPerStrip = 2 * kStripTokens / kLanes;
    constexpr int kParts = Strips * kPerStrip;
    constexpr int kChains = std::clamp(8 / (Heads * kParts), 1, 4);
    std::array<std::array<std::array<Floats, kChains>, kParts>, Heads> sums{};
    for (Count first = 0; first < at.size / 2; first += 4) {
        HWY_UNROLL(32)
        for (int next = 0; next < 4 * kParts; ++next) {
            const int pair = next / kParts;
            const int part = next % kParts;
            const Count within = (pair * kPerStrip + part % kPerStrip) * kLanes * Format::kBytes;
            const Count offset = first * 2 * kStripTokens * Format::kBytes + within;
            if (within % 64 == 0) {
                prefetch(at.later[part / kPerStrip], offset);
            }
            const Floats keys = Format::load(at.strips[part / kPerStrip] + offset);
            HWY_UNROLL(8)
            for (int head = 0; head < Heads; ++head) {
                Floats& sum = sums[head][part][pair % kChains];
                sum =
                    hn::MulAdd(keys, broadcast<double>(kFloats, at.vector + head * at.size + 2 * (first + pair)), sum);
            }
        }
    }
    HWY_UNROLL(16)
    for (int index = 0; index < Heads * kParts; ++index) {
        const auto& chains = sums[index / kParts][index % kParts];
        Floats sum = chains[0];
        HWY_UNROLL(4)
        for (int chain = 1; chain < kChains; ++chain) {
            sum = sum + chains[chain];
        }
        const hn::Half<FloatTag> half;
        hn::Store(hn::LowerHalf(half, hn::ConcatEven(kFloats, sum, sum) + hn::ConcatOdd(kFloats, sum, sum)), half,
                  at.scores + index / kParts * at.stride + index % kParts * kLanes / 2);
    }
}

template <typename Format, int Heads, int Strips, int Width>
HWY_INLINE void addDimensions(const Operands& at, Count first)
{
    std::array<std::array<Floats, Width>, Heads> sums{};
    const auto place = [&](int index) { return at.vector + index / Width * at.size + first + index % Width * kLanes; };
    HWY_UNROLL(16)
    for (int index = 0; index < Heads * Width; ++index) {
        sums[index / Width][index % Width] = hn::Load(kFloats, place(index));
    }
    for (Count token = 0; token < kStripTokens; ++token) {
        HWY_UNROLL(16)
        for (int next = 0; next < Strips * Width; ++next) {
            const int strip = next / Width;
            const int part = next % Width;
            const Count offset = (token * at.size + first + part * kLanes) * Format::kBytes;
            if (part * kLanes * Format::kBytes % 64 == 0) {
                prefetch(at.later[strip], offset);
            }
            const Floats values = Format::load(at.strips[strip] + offset);
            HWY_UNROLL(8)
            for (int head = 0; head < Heads; ++head) {
                const Floats weight = hn::Set(kFloats, at.scores[head * at.stride + strip * kStripTokens + token]);
                sums[head][part] = hn::MulAdd(values, weight, sums[head][part]);
            }
        }
    }
    HWY_UNROLL(16)
    for (int index = 0; index < Heads * Width; ++index) {
        hn::Store(sums[index / Width][index % Width], kFloats, place(index));
    }
}

/// Adds the weighted values, `Width` vectors of dimensions at a time while that many are left, then fewer.
template <typename Format, int Heads, int Strips, int Width = std::min(8U, std::bit_floor(unsigned{kSums / Heads}))>
HWY_INLINE void addValues(const Operands& at, Count first = 0)
{
    for (; first + Width * kLanes <= at.size; first += Width * kLanes) {
        addDimensions<Format, Heads, Strips, Width>(at, first);
    }
    if constexpr (Width > 1) {
        addValues<Format, Heads, Strips, Width / 2>(at, first);
    }
}

/// One split, in three passes: all its scores, their softmax, and then all its values.
template <typename Format>
class SplitAttention {
public:
    SplitAttention(const CacheView& cache, const AttentionTask& task)
        : m_cache(&cache),
          m_task(&task),
          m_tokens(task.split.end - task.split.first),
          m_stride(roundUp(m_tokens, 16) | 16) // An odd count of lines keeps the heads out of each other's cache sets.
    {
    }

    void run()
    {
        constexpr int kMostHeads = kSums * kLanes / (4 * static_cast<int>(kStripTokens));
        const Count elements = m_task->heads * m_cache->headSize;
        Scratch& scratch = *m_task->scratch;
        listSteps(*m_cache, *m_task, scratch.steps);
        scratch.lines.resize((elements + m_task->heads * m_stride) / 16);
        m_steps = scratch.steps;
        m_vectors = scratch.lines.front().floats.data();
        m_scores = m_vectors + elements;

        const Floats scale = hn::Set(kFloats, m_task->scoreScale * Format::kFactor);
        for (Count at = 0; at < elements; at += kLanes) {
            hn::Store(loadHalves(m_task->queries + at) * scale, kFloats, m_vectors + at);
        }
        pass<false, kMostHeads>(0);
        for (Count head = 0; head < m_task->heads; ++head) {
            softmax(head);
        }
        std::fill_n(m_vectors, elements, 0.F);
        pass<true, kMostHeads>(0);
        std::copy_n(m_vectors, elements, m_task->result.values);
    }

private:
    /// Takes `Heads` of each group at a time while that many are left, then fewer. Later rounds find the split cached.
    /// A lone FP16 head waits on memory, so it reads strip by strip. Others take two, which saves instructions.
    template <bool Values, int Heads>
    HWY_NOINLINE void pass(Count firstInGroup) const
    {
        constexpr int kStrips = Heads == 1 && Format::kBytes == 2 ? 1 : 2;
        const Count size = m_cache->headSize;
        const Count count = 2 * std::ssize(m_steps);
        const Count ahead = roundUp(ceilDiv(kStrips * kPrefetchBytes, m_cache->stripBytes), kStrips);
        const auto stripsAt = [&, offset = Values ? m_cache->valuesOffset() : 0](Count index) {
            const StripPair& keys = m_steps[index >> 1].keys;
            return StripPair{keys[index & 1] + offset, keys[1] + offset};
        };
        for (; m_task->heads / m_cache->kvHeads - firstInGroup >= Heads; firstInGroup += Heads) {
            for (Count index = 0; index < count; index += kStrips) {
                const Step& step = m_steps[index >> 1];
                const Count head = step.firstHead + firstInGroup;
                const Operands operands{.strips = stripsAt(index),
                                        .later = stripsAt(std::min(index + ahead, count - 1)),
                                        .size = size,
                                        .vector = m_vectors + head * size,
                                        .stride = m_stride,
                                        .scores =
                                            m_scores + head * m_stride + step.firstToken + (index & 1) * kStripTokens};
                if constexpr (Values) {
                    addValues<Format, Heads, kStrips>(operands);
                } else {
                    score<Format, Heads, kStrips>(operands);
                }
            }
        }
        if constexpr (Heads > 1) {
            pass<Values, Heads - 1>(firstInGroup);
        }
    }

    /// Turns a head's scores into weights. Far below the maximum they are exactly 0, which masks empty slots and
    /// avoids slow subnormals.
    void softmax(Count head) const
    {
        float* scores = m_scores + head * m_stride;
        const Count padded = roundUp(m_tokens, 16);
        std::fill(scores + m_tokens, scores + padded, kNoScore);
        Floats largest = hn::Set(kFloats, kNoScore);
        for (Count token = 0; token < padded; token += kLanes) {
            largest = hn::Max(largest, hn::LoadU(kFloats, scores + token));
        }
        largest = hn::MaxOfLanes(kFloats, largest);
        const Floats floor = hn::Set(kFloats, -60);
        Floats total = hn::Zero(kFloats);
        for (Count token = 0; token < padded; token += kLanes) {
            const Floats exponent = hn::LoadU(kFloats, scores + token) - largest;
            const Floats weight = hn::IfThenElseZero(exponent > floor, hn::Exp(kFloats, hn::Max(exponent, floor)));
            total = total + weight;
            hn::StoreU(weight * hn::Set(kFloats, Format::kFactor), kFloats, scores + token);
        }
        m_task->result.maxima[head] = hn::GetLane(largest);
        m_task->result.totals[head] = hn::GetLane(hn::SumOfLanes(kFloats, total));
    }

    const CacheView* m_cache;
    const AttentionTask* m_task;
    Count m_tokens;
    Count m_stride;
    std::span<const Step> m_steps;
    float* m_vectors = nullptr; ///< [head][dimension]: first the queries, then the sums of values.
    float* m_scores = nullptr;  ///< [head][token]; after the softmax, the weights.
};

void attend(const CacheView& cache, const AttentionTask& task)
{
    if (cache.precision == Precision::Fp16) {
        SplitAttention<Fp16>(cache, task).run();
    } else if (cache.precision == Precision::Fp8) {
        SplitAttention<Fp8>(cache, task).run();
    } else {
        SplitAttention<Int8>(cache, task).run();
    }
}

} // namespace
} // namespace sim::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sim::cpu {

HWY_EXPORT(attend);

void attend(const CacheView& cache, const AttentionTask& task)
{
    HWY_DYNAMIC_DISPATCH(attend)(cache, task);
}

} // namespace sim::cpu
#endif
