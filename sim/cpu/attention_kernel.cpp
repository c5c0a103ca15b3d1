#include "sim/cpu/attention_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/attention_kernel.cpp"
#include <hwy/foreach_target.h> // Before any other Highway header.

#include "sim/cpu/vector_ops-inl.h"

#include <hwy/contrib/math/math-inl.h>

#include <array>
#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {
namespace {

constexpr int kStepTokens = 2 * kStripTokens;
constexpr int kMostHeadSize = 256;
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

using Strips = std::array<const std::uint8_t*, 2>;

/// The two strips of a step, and those of the next, which are fetched meanwhile.
struct Step {
    Strips now;
    Strips next;
};

/// Finds the strips of a split in order. Past its end, it repeats the last.
class StripWalk {
public:
    StripWalk(const CacheView& cache, const AttentionTask& task)
        : m_cache(&cache),
          m_task(&task),
          m_entry(task.split.first / kStripTokens / cache.stripsPerBlock),
          m_inBlock(task.split.first / kStripTokens % cache.stripsPerBlock),
          m_left(ceilDiv(task.split.end - task.split.first, kStripTokens))
    {
    }

    HWY_INLINE const std::uint8_t* take()
    {
        const Count block = m_task->table != nullptr ? m_task->table[m_entry] : m_task->split.sequence;
        const std::uint8_t* strip = m_cache->strip(block, m_task->kvHead, m_inBlock);
        if (--m_left > 0 && ++m_inBlock == m_cache->stripsPerBlock) {
            m_inBlock = 0;
            ++m_entry;
        }
        return strip;
    }

private:
    const CacheView* m_cache;
    const AttentionTask* m_task;
    Count m_entry;
    Count m_inBlock;
    Count m_left;
};

/// Attention for `Heads` query heads that share their keys and values.
template <typename Format, int Heads>
class HeadGroup {
public:
    HeadGroup(const AttentionTask& task, Count firstHead, Count headSize) : m_size(headSize)
    {
        const Floats scale = hn::Set(kFloats, task.scoreScale * Format::kFactor);
        for (int head = 0; head < Heads; ++head) {
            for (Count at = 0; at < m_size; at += kLanes) {
                hn::Store(loadHalves(task.queries + (firstHead + head) * m_size + at) * scale, kFloats,
                          &m_queries[head][at]);
            }
        }
        m_maxima.fill(kNoScore);
    }

    HWY_INLINE void add(const Step& step, int tokens)
    {
        for (int token = 0; token < kStepTokens; token += kLanes) {
            score(step, token);
        }
        for (int head = 0; head < Heads; ++head) {
            std::fill(m_weights[head].begin() + tokens, m_weights[head].end(), kNoScore);
            weigh(head);
        }
        addValues<std::min(8, static_cast<int>(std::bit_floor(unsigned{kSums / Heads})))>(step, 0);
    }

    void store(const Partials& result, Count firstHead) const
    {
        for (int head = 0; head < Heads; ++head) {
            result.maxima[firstHead + head] = m_maxima[head];
            result.totals[firstHead + head] = hn::GetLane(hn::SumOfLanes(kFloats, m_totals[head]));
            for (Count at = 0; at < m_size; at += kLanes) {
                hn::StoreU(hn::Load(kFloats, &m_values[head][at]) * hn::Set(kFloats, Format::kFactor), kFloats,
                           result.values + (firstHead + head) * m_size + at);
            }
        }
    }

private:
    /// Scores `kLanes` tokens. Each of two vectors holds half of them, with two dimensions for each.
    HWY_INLINE void score(const Step& step, int firstToken)
    {
        constexpr Count kPairBytes = 2 * kStripTokens * Format::kBytes;
        constexpr int kChains = Heads <= 2 ? 4 / Heads : 1;
        std::array<std::array<std::array<Floats, kChains>, 2>, Heads> sums{};
        for (Count first = 0; first < m_size / 2; first += 4) {
            HWY_UNROLL(4)
            for (int next = 0; next < 4; ++next) {
                const Count pair = first + next;
                HWY_UNROLL(2)
                for (int half = 0; half < 2; ++half) {
                    const int token = firstToken + half * kLanes / 2;
                    const Count offset = pair * kPairBytes + token % kStripTokens * 2 * Format::kBytes;
                    if (next * kPairBytes % 64 == 0 && half * kLanes / 2 % kStripTokens == 0) {
                        prefetch(step.next[token / kStripTokens], offset);
                    }
                    const Floats keys = Format::load(step.now[token / kStripTokens] + offset);
                    HWY_UNROLL(8)
                    for (int head = 0; head < Heads; ++head) {
                        Floats& sum = sums[head][half][next % kChains];
                        sum = hn::MulAdd(keys, broadcast<double>(kFloats, &m_queries[head][2 * pair]), sum);
                    }
                }
            }
        }
        HWY_UNROLL(8)
        for (int head = 0; head < Heads; ++head) {
            Floats low = sums[head][0][0];
            Floats high = sums[head][1][0];
            HWY_UNROLL(4)
            for (int chain = 1; chain < kChains; ++chain) {
                low = low + sums[head][0][chain];
                high = high + sums[head][1][chain];
            }
            hn::Store(hn::ConcatEven(kFloats, high, low) + hn::ConcatOdd(kFloats, high, low), kFloats,
                      &m_weights[head][firstToken]);
        }
    }

    /// Turns a head's scores into softmax weights, rescaling its sums if the maximum has risen.
    HWY_INLINE void weigh(int head)
    {
        float* weights = m_weights[head].data();
        Floats largest = hn::Load(kFloats, weights);
        for (int token = kLanes; token < kStepTokens; token += kLanes) {
            largest = hn::Max(largest, hn::Load(kFloats, weights + token));
        }
        if (!hn::AllFalse(kFloats, largest > hn::Set(kFloats, m_maxima[head]))) {
            const float maximum = largestLane(largest);
            const Floats shrink = exponential(hn::Set(kFloats, m_maxima[head] - maximum));
            m_maxima[head] = maximum;
            m_totals[head] = m_totals[head] * shrink;
            for (Count at = 0; at < m_size; at += kLanes) {
                hn::Store(hn::Load(kFloats, &m_values[head][at]) * shrink, kFloats, &m_values[head][at]);
            }
        }
        for (int token = 0; token < kStepTokens; token += kLanes) {
            const Floats weight = exponential(hn::Load(kFloats, weights + token) - hn::Set(kFloats, m_maxima[head]));
            hn::Store(weight, kFloats, weights + token);
            m_totals[head] = m_totals[head] + weight;
        }
    }

    /// Adds the weighted values, `Width` vectors of dimensions at a time while that many are left, then fewer.
    template <int Width>
    HWY_INLINE void addValues(const Step& step, Count first)
    {
        for (; first + Count{Width} * kLanes <= m_size; first += Count{Width} * kLanes) {
            addDimensions<Width>(step, first);
        }
        if constexpr (Width > 1) {
            addValues<Width / 2>(step, first);
        }
    }

    template <int Width>
    HWY_INLINE void addDimensions(const Step& step, Count first)
    {
        std::array<std::array<Floats, Width>, Heads> sums{};
        HWY_UNROLL(16)
        for (int at = 0; at < Heads * Width; ++at) {
            sums[at / Width][at % Width] = hn::Load(kFloats, &m_values[at / Width][first + Count{at % Width} * kLanes]);
        }
        for (int token = 0; token < kStepTokens; ++token) {
            const Count offset = ((kStripTokens + token % kStripTokens) * m_size + first) * Format::kBytes;
            HWY_UNROLL(8)
            for (int part = 0; part < Width; ++part) {
                const Count partOffset = Count{part} * kLanes * Format::kBytes;
                if (partOffset % 64 == 0) {
                    prefetch(step.next[token / kStripTokens], offset + partOffset);
                }
                const Floats values = Format::load(step.now[token / kStripTokens] + offset + partOffset);
                HWY_UNROLL(8)
                for (int head = 0; head < Heads; ++head) {
                    sums[head][part] = hn::MulAdd(values, hn::Set(kFloats, m_weights[head][token]), sums[head][part]);
                }
            }
        }
        HWY_UNROLL(16)
        for (int at = 0; at < Heads * Width; ++at) {
            hn::Store(sums[at / Width][at % Width], kFloats, &m_values[at / Width][first + Count{at % Width} * kLanes]);
        }
    }

    /// Exactly 0 far below the maximum: that masks empty slots, and avoids slow subnormals.
    static HWY_INLINE Floats exponential(Floats exponent)
    {
        const Floats floor = hn::Set(kFloats, -60);
        return hn::IfThenElseZero(exponent > floor, hn::Exp(kFloats, hn::Max(exponent, floor)));
    }

    alignas(64) std::array<std::array<float, kMostHeadSize>, Heads> m_queries{};
    alignas(64) std::array<std::array<float, kMostHeadSize>, Heads> m_values{};
    alignas(64) std::array<std::array<float, kStepTokens>, Heads> m_weights{}; ///< First the scores.
    std::array<Floats, Heads> m_totals{};
    std::array<float, Heads> m_maxima{};
    Count m_size;
};

/// Takes `Heads` heads at a time while that many are left, then fewer. Later passes find the split in the cache.
template <typename Format, int Heads>
void attendHeads(const CacheView& cache, const AttentionTask& task, Count firstHead)
{
    for (; task.heads - firstHead >= Heads; firstHead += Heads) {
        HeadGroup<Format, Heads> group(task, firstHead, cache.headSize);
        StripWalk walk(cache, task);
        Step step{.next = {walk.take(), walk.take()}};
        for (int token = task.split.first; token < task.split.end; token += kStepTokens) {
            step = {step.next, {walk.take(), walk.take()}};
            group.add(step, std::min(kStepTokens, task.split.end - token));
        }
        group.store(task.result, firstHead);
    }
    if constexpr (Heads > 1) {
        attendHeads<Format, Heads - 1>(cache, task, firstHead);
    }
}

} // namespace

void attend(const CacheView& cache, const AttentionTask& task)
{
    constexpr int kMostHeads = kLanes < 8 ? 2 : kSums / 2;
    if (cache.precision == Precision::Fp16) {
        attendHeads<Fp16, kMostHeads>(cache, task, 0);
    } else if (cache.precision == Precision::Fp8) {
        attendHeads<Fp8, kMostHeads>(cache, task, 0);
    } else {
        attendHeads<Int8, kMostHeads>(cache, task, 0);
    }
}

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
