// Quantizes tokens and writes them to their slots in the KV pool. A block takes one token.

#include "cuda/kernels/cache_layout.cuh"

namespace cuda {
namespace {

/// To nearest even, saturating at 448.
HEADROOM_DEVICE std::uint32_t toE4m3(float value)
{
    constexpr float kSmallestNormal = 1.F / 64;
    const float size = fminf(fabsf(value), 448);
    const std::uint32_t bits = floatBits(size) - (120U << 23);
    const std::uint32_t code = size < kSmallestNormal ? static_cast<std::uint32_t>(rintf(size * 512))
                                                      : (bits + 0x7ffff + (bits >> 20 & 1)) >> 20;
    return code | (floatBits(value) >> 31 << 7);
}

HEADROOM_DEVICE void put(const CacheArguments& cache, std::uint32_t* half, int lane, int element, std::uint16_t value)
{
    const int perWord = cache.format == CacheFormat::Fp16 ? 2 : 4;
    const int perVector = perWord * vectorWords(laneWords(cache.format, cache.headSize));
    const int at = (element / perVector * kWarp + lane) * perVector + element % perVector;
    void* elements = half;
    if (cache.format == CacheFormat::Fp16) {
        static_cast<std::uint16_t*>(elements)[at] = value;
        return;
    }
    const float scaled = halfToFloat(value) * (1 / cache.scale);
    static_cast<std::uint8_t*>(elements)[at] = static_cast<std::uint8_t>(
        cache.format == CacheFormat::Fp8 ? toE4m3(scaled)
                                         : static_cast<std::uint32_t>(rintf(fminf(fmaxf(scaled, -127), 127)) + 128));
}

HEADROOM_DEVICE void append(const AppendArguments& arguments)
{
    const CacheArguments& cache = arguments.cache;
    const int size = cache.headSize;
    const int words = laneWords(cache.format, size);
    const std::int64_t row = std::int64_t{arguments.tokens[2 * blockIndex()]} * cache.kvHeads * size;
    const int slot = arguments.tokens[2 * blockIndex() + 1];
    const int strip = slot / kStrip;
    const int token = slot % kStrip;
    for (int at = threadIndex(); at < cache.kvHeads * size; at += blockThreads()) {
        const int dimension = at % size;
        std::uint32_t* keys =
            stripAt(cache, words, strip / cache.stripsPerBlock, at / size, strip % cache.stripsPerBlock);
        put(cache, keys, 4 * token + dimension / (size / 4), dimension % (size / 4), arguments.keys[row + at]);
        put(cache, keys + kWarp * words, 4 * (dimension % 8) + token / 2, dimension / 8 * 2 + token % 2,
            arguments.values[row + at]);
    }
}

} // namespace

HEADROOM_KERNEL(append_tokens, AppendArguments, 256, append)

} // namespace cuda
