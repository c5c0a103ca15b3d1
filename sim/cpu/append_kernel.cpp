#include "sim/cpu/attention_kernel.h"

#include <array>
#include <cstring>

namespace sim::cpu {
namespace {

constexpr Count kMostHeadSize = 256;

/// Writes `count` halves to `bytes` in the cache's precision.
void encode(const CacheView& cache, const Half* halves, Count count, std::uint8_t* bytes)
{
    const float inverse = 1 / cache.scale;
    if (cache.precision == Precision::Fp16) {
        std::memcpy(bytes, halves, count * sizeof(Half));
    } else if (cache.precision == Precision::Fp8) {
        std::transform(halves, halves + count, bytes, [=](Half half) { return toFp8(fromHalf(half) * inverse); });
    } else {
        std::transform(halves, halves + count, bytes, [=](Half half) {
            return static_cast<std::uint8_t>(
                std::clamp(static_cast<int>(roundToEven(fromHalf(half) * inverse)), -127, 127));
        });
    }
}

template <std::size_t PairBytes>
void scatterPairs(const std::uint8_t* from, Count pairs, std::uint8_t* to)
{
    for (Count pair = 0; pair < pairs; ++pair) {
        std::memcpy(to + pair * kStripTokens * PairBytes, from + pair * PairBytes, PairBytes);
    }
}

} // namespace

void appendToken(const CacheView& cache, Count slot, const Half* keys, const Half* values)
{
    const Count strip = slot / kStripTokens;
    const Count token = slot % kStripTokens;
    const Count size = cache.headSize;
    const Count element = cache.precision == Precision::Fp16 ? 2 : 1;
    std::array<std::uint8_t, 2 * kMostHeadSize> key{};
    for (Count head = 0; head < cache.kvHeads; ++head) {
        std::uint8_t* bytes = cache.keys(strip / cache.stripsPerBlock, head, strip % cache.stripsPerBlock);
        encode(cache, keys + head * size, size, key.data());
        (element == 2 ? scatterPairs<4> : scatterPairs<2>)(key.data(), size / 2, bytes + token * 2 * element);
        encode(cache, values + head * size, size, bytes + cache.valuesOffset() + token * size * element);
    }
}

} // namespace sim::cpu
