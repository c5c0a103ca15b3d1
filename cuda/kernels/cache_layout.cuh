#pragma once

#include "cuda/kernels/primitives.cuh"

// The KV pool is [block][KV head][strip of 8 tokens][keys, values][vector][lane]: a warp loads a strip's keys or
// values in whole vectors, and each lane receives just its own mma operands. Of its headSize / 4 elements, element e
// of lane 4g + t is
//   in the keys    token g, dimension t × headSize / 4 + e
//   in the values  token 2t + e % 2, dimension 8 × (e / 2) + g
namespace cuda {

/// Words that each lane holds of a strip's keys, and again of its values.
HEADROOM_DEVICE constexpr int laneWords(CacheFormat format, int headSize)
{
    return headSize / (format == CacheFormat::Fp16 ? 8 : 16);
}

/// The widest load that divides them.
HEADROOM_DEVICE constexpr int vectorWords(int words)
{
    return words % 4 == 0 ? 4 : 2 - words % 2;
}

HEADROOM_DEVICE std::uint32_t* stripAt(const CacheArguments& cache, int words, int block, int kvHead, int stripInBlock)
{
    const int strip = (block * cache.kvHeads + kvHead) * cache.stripsPerBlock + stripInBlock;
    return cache.pool + std::int64_t{strip} * (2 * kWarp * words);
}

} // namespace cuda
