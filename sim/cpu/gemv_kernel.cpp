#include "sim/cpu/gemv_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/gemv_kernel.cpp"
#include <hwy/foreach_target.h> // Before any other Highway header.

#include "sim/cpu/vector_ops-inl.h"

#include <array>

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {
namespace {

constexpr int kPrefetchBytes = 2048;
constexpr int kParts = kTileRows / kLanes; // Vectors in a line.
constexpr bool kDotTakesWholeBytes = HWY_TARGET == HWY_AVX3_DL;
constexpr bool kDotIsNarrow = HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2;

/// Adds to each lane the dot product of its four unsigned `weights` and four signed `inputs`. Highway 1.0 has no such
/// operation. With `kDotIsNarrow`, weights must be under 16, and `sum` holds up to 8 such products until `widen`.
HWY_INLINE Ints dotBytes(Ints sum, ByteVector weights, ByteVector inputs)
{
#if HWY_TARGET == HWY_AVX3_DL
    // Highway 1.0.3 checks the processor for this instruction, but does not enable its intrinsic.
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(weights.raw), "v"(inputs.raw));
    return sum;
#elif HWY_TARGET == HWY_AVX3
    return Ints{_mm512_add_epi16(sum.raw, _mm512_maddubs_epi16(weights.raw, inputs.raw))};
#elif HWY_TARGET == HWY_AVX2
    return Ints{_mm256_add_epi16(sum.raw, _mm256_maddubs_epi16(weights.raw, inputs.raw))};
#else
    for (int shift = 0; shift < 32; shift += 8) {
        const Ints weight = hn::And(hn::ShiftRightSame(hn::BitCast(kInts, weights), shift), hn::Set(kInts, 0xff));
        sum = sum + weight * hn::ShiftRight<24>(hn::ShiftLeftSame(hn::BitCast(kInts, inputs), 24 - shift));
    }
    return sum;
#endif
}

/// A narrow sum is two 16-bit numbers in each lane. This adds them, times `factor`.
HWY_INLINE Ints widen(Ints sum, std::int16_t factor)
{
#if HWY_TARGET == HWY_AVX3
    return Ints{_mm512_madd_epi16(sum.raw, _mm512_set1_epi16(factor))};
#elif HWY_TARGET == HWY_AVX2
    return Ints{_mm256_madd_epi16(sum.raw, _mm256_set1_epi16(factor))};
#else
    return sum * hn::Set(kInts, factor);
#endif
}

HWY_INLINE ByteVector lowNibbles(ByteVector bytes)
{
    return hn::And(bytes, hn::Set(kBytes, 0x0f));
}

HWY_INLINE ByteVector highNibbles(ByteVector bytes)
{
    return lowNibbles(hn::BitCast(kBytes, hn::ShiftRight<4>(hn::BitCast(kInts, bytes))));
}

/// Separate sums for each of `sums` results, so that a multiply never waits for the one before.
constexpr int chainsFor(int sums)
{
    return std::max(1, 4 / sums);
}

/// Takes `Tiles` tiles side by side, each `apart` tiles after the last.
template <int Batch, int Tiles = 1>
HWY_INLINE void multiplyHalfTiles(const GemvCall& call, Count tile, Count firstItem, Count apart = 0)
{
    constexpr int kVectors = Tiles * kParts;
    constexpr int kChains = Batch * kVectors > 4 ? 1 : 2 * chainsFor(Batch * kVectors);
    constexpr int kStep = std::max(2, kChains);
    const Count cols = call.groups * kGroupSize;
    const Count tileBytes = cols * kTileRows * 2;
    const float* inputs = call.prepared.floats + firstItem;

    std::array<std::array<std::array<Floats, kChains>, kVectors>, Batch> sums{};
    for (Count col = 0; col < cols; col += kStep) {
        HWY_UNROLL(32)
        for (int at = 0; at < kStep * kVectors; ++at) {
            const int next = at / kVectors;
            const int vector = at % kVectors;
            const std::uint8_t* column =
                call.weights + (tile + vector / kParts * apart) * tileBytes + (col + next) * kTileRows * 2;
            if (next % 2 == 0 && vector % kParts == 0) {
                prefetch(column, kPrefetchBytes);
            }
            const Floats weight = loadHalves(column + vector % kParts * kLanes * 2);
            HWY_UNROLL(16)
            for (int item = 0; item < Batch; ++item) {
                Floats& sum = sums[item][vector][next % kChains];
                sum = hn::MulAdd(weight, hn::Set(kFloats, inputs[(col + next) * call.batch + item]), sum);
            }
        }
    }
    HWY_UNROLL(16)
    for (int at = 0; at < Batch * kVectors; ++at) {
        const auto& chains = sums[at / kVectors][at % kVectors];
        Floats sum = chains[0];
        HWY_UNROLL(8)
        for (int chain = 1; chain < kChains; ++chain) {
            sum = sum + chains[chain];
        }
        const Count row = (tile + at % kVectors / kParts * apart) * kTileRows + at % kParts * kLanes;
        hn::StoreU(sum, kFloats, call.output + (firstItem + at / kVectors) * call.outputStride + row);
    }
}

/// One vector of rows times `Lines` lines of each item's activations, added to `totals`.
template <int Bits, int Batch, int Lines>
HWY_INLINE void dotLines(const std::uint8_t* weights, const std::int8_t* inputs, bool prefetches,
                         std::array<Ints, Batch>& totals)
{
    // INT8 by nibbles keeps the high ones apart, to weigh them 16 times at the end.
    constexpr bool kSplitsBytes = Bits == 8 && !kDotTakesWholeBytes;
    constexpr int kChains = std::max(kDotIsNarrow ? 1 : chainsFor(Batch), kSplitsBytes ? 2 : 1);
    std::array<std::array<Ints, kChains>, Batch> sums{};
    HWY_UNROLL(1) // Unrolled, it runs out of registers.
    for (int first = 0; first < Lines; first += 4) {
        HWY_UNROLL(4)
        for (int next = 0; next < 4; ++next) {
            const Count line = first + next;
            if (prefetches) {
                prefetch(weights + line * kLineBytes, kPrefetchBytes);
            }
            const ByteVector bytes = hn::Load(kBytes, weights + line * kLineBytes);
            HWY_UNROLL(16)
            for (int item = 0; item < Batch; ++item) {
                const std::int8_t* input = inputs + item * kGroupSize + line * (32 / Bits);
                const ByteVector four = broadcast<std::int32_t>(kBytes, input);
                if constexpr (Bits == 4 || kSplitsBytes) {
                    Ints& low = sums[item][2 * next % kChains];
                    low = dotBytes(low, lowNibbles(bytes), four);
                    Ints& high = sums[item][(2 * next + 1) % kChains];
                    high = dotBytes(high, highNibbles(bytes),
                                    Bits == 4 ? broadcast<std::int32_t>(kBytes, input + 4) : four);
                } else {
                    sums[item][next % kChains] = dotBytes(sums[item][next % kChains], bytes, four);
                }
            }
        }
    }
    HWY_UNROLL(16)
    for (int item = 0; item < Batch; ++item) {
        HWY_UNROLL(4)
        for (int chain = 0; chain < kChains; ++chain) {
            totals[item] = totals[item] + widen(sums[item][chain], kSplitsBytes && chain % 2 == 1 ? 16 : 1);
        }
    }
}

/// One vector of rows times one group of each item's activations, with the weights' offset still in.
template <int Bits, int Batch>
HWY_INLINE std::array<Ints, Batch> dotGroup(const std::uint8_t* weights, const std::int8_t* inputs, bool prefetches)
{
    constexpr int kLines = kGroupSize * Bits / 32;
    // A narrow sum takes 8 nibbles' products: two from each line of INT4, or one from each of INT8.
    constexpr int kRun = kDotIsNarrow ? Bits : kLines;
    std::array<Ints, Batch> totals{};
    HWY_UNROLL(1)
    for (Count line = 0; line < kLines; line += kRun) {
        dotLines<Bits, Batch, kRun>(weights + line * kLineBytes, inputs + line * (32 / Bits), prefetches, totals);
    }
    return totals;
}

template <int Bits, int Batch>
HWY_INLINE void multiplyQuantizedTile(const GemvCall& call, Count tile, Count firstItem)
{
    const PreparedActivations& inputs = call.prepared;
    std::array<std::array<Floats, kParts>, Batch> sums{};
    for (Count group = 0; group < call.groups; ++group) {
        const Count at = tile * call.groups + group;
        const Count input = group * call.batch + firstItem;
        prefetch(call.scales + at * kTileRows, 4 * kLineBytes);
        for (int part = 0; part < kParts; ++part) {
            const Count row = Count{part} * kLanes;
            const auto dots = dotGroup<Bits, Batch>(call.weights + at * (kTileRows * kGroupSize * Bits / 8) + row * 4,
                                                    inputs.codes + input * kGroupSize, part == 0);
            const Floats scales = loadHalves(call.scales + at * kTileRows + row);
            HWY_UNROLL(16)
            for (int item = 0; item < Batch; ++item) {
                const Ints dot = dots[item] - hn::Set(kInts, inputs.sums[input + item]);
                sums[item][part] = hn::MulAdd(hn::ConvertTo(kFloats, dot),
                                              scales * hn::Set(kFloats, inputs.scales[input + item]), sums[item][part]);
            }
        }
    }
    for (int item = 0; item < Batch; ++item) {
        for (int part = 0; part < kParts; ++part) {
            hn::StoreU(sums[item][part], kFloats,
                       call.output + (firstItem + item) * call.outputStride + tile * kTileRows + Count{part} * kLanes);
        }
    }
}

/// Takes `Batch` items at a time while that many are left, then fewer. Later passes find the tile in the cache.
template <int Bits, int Batch>
void multiplyTile(const GemvCall& call, Count tile, Count firstItem)
{
    for (; call.batch - firstItem >= Batch; firstItem += Batch) {
        if constexpr (Bits == 16) {
            multiplyHalfTiles<Batch>(call, tile, firstItem);
        } else {
            multiplyQuantizedTile<Bits, Batch>(call, tile, firstItem);
        }
    }
    if constexpr (Batch > 1) {
        if (firstItem < call.batch) {
            multiplyTile<Bits, (Batch > 8 ? 8 : Batch - 1)>(call, tile, firstItem);
        }
    }
}

void quantizeActivations(const GemvCall& call, const Half* halves, Count at)
{
    Floats sizes = hn::Zero(kFloats);
    for (int col = 0; col < kGroupSize; col += kLanes) {
        sizes = hn::Max(sizes, hn::Abs(loadHalves(halves + col)));
    }
    const float largest = largestLane(sizes);
    const Floats inverse = hn::Set(kFloats, largest == 0 ? 0 : 127 / largest);
    const hn::Rebind<std::int8_t, FloatTag> codeTag;
    Ints sum = hn::Zero(kInts);
    for (int col = 0; col < kGroupSize; col += kLanes) {
        const Ints codes = hn::NearestInt(loadHalves(halves + col) * inverse);
        hn::StoreU(hn::DemoteTo(codeTag, codes), codeTag, call.prepared.codes + at * kGroupSize + col);
        sum = sum + codes;
    }
    call.prepared.scales[at] = largest / 127;
    call.prepared.sums[at] = hn::GetLane(hn::SumOfLanes(kInts, sum)) * (1 << (call.bits - 1));
}

void widenActivations(const Half* halves, float* floats, Count stride)
{
    std::array<float, kGroupSize> row{};
    for (int col = 0; col < kGroupSize; col += kLanes) {
        hn::StoreU(loadHalves(halves + col), kFloats, stride == 1 ? floats + col : row.data() + col);
    }
    for (int col = 0; stride > 1 && col < kGroupSize; ++col) {
        floats[col * stride] = row[col];
    }
}

void prepareActivations(const GemvCall& call, Count firstGroup, Count endGroup)
{
    for (Count group = firstGroup; group < endGroup; ++group) {
        for (Count item = 0; item < call.batch; ++item) {
            const Half* halves = call.activations + (item * call.groups + group) * kGroupSize;
            if (call.bits == 16) {
                widenActivations(halves, call.prepared.floats + group * kGroupSize * call.batch + item, call.batch);
            } else {
                quantizeActivations(call, halves, group * call.batch + item);
            }
        }
    }
}

void multiplyTiles(const GemvCall& call, Count firstTile, Count endTile)
{
    constexpr int kMostSums = kRegisters / 2;
    if (call.bits == 16 && call.batch == 1) {
        // Several streams keep more reads in flight than one, and share each activation.
        constexpr int kStreams = kParts > 2 ? 2 : 4;
        const Count apart = (endTile - firstTile) / kStreams;
        for (Count tile = firstTile; tile < firstTile + apart; ++tile) {
            multiplyHalfTiles<1, kStreams>(call, tile, 0, apart);
        }
        firstTile += kStreams * apart;
    }
    for (Count tile = firstTile; tile < endTile; ++tile) {
        if (call.bits == 16) {
            multiplyTile<16, kMostSums / kParts>(call, tile, 0);
        } else if (call.bits == 8) {
            multiplyTile<8, kMostSums / (kDotTakesWholeBytes ? 1 : 2)>(call, tile, 0);
        } else {
            multiplyTile<4, kMostSums>(call, tile, 0);
        }
    }
}

} // namespace
} // namespace sim::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sim::cpu {

HWY_EXPORT(prepareActivations);
HWY_EXPORT(multiplyTiles);

void prepareActivations(const GemvCall& call, Count firstGroup, Count endGroup)
{
    HWY_DYNAMIC_DISPATCH(prepareActivations)(call, firstGroup, endGroup);
}

void multiplyTiles(const GemvCall& call, Count firstTile, Count endTile)
{
    HWY_DYNAMIC_DISPATCH(multiplyTiles)(call, firstTile, endTile);
}

} // namespace sim::cpu
#endif
