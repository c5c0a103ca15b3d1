#pragma once

#include "cuda/kernels/primitives.cuh"

// Quantized codes to pairs of halves, in registers. The FP16 number 1024 (0x6400) has a last bit worth 1, so a code
// placed in its mantissa reads as 1024 + code, and one packed multiply-add takes the offsets off again.
namespace cuda {

constexpr std::uint32_t kHalves1024 = 0x6400'6400;
constexpr std::uint32_t kHalvesOne = 0x3c00'3c00;

/// Bytes 2 × `pair` and the next, each stored as code + 128.
HEADROOM_DEVICE std::uint32_t unpackInt8(std::uint32_t word, int pair)
{
    constexpr std::uint32_t kMinus1152 = 0xe480'e480;
    return multiplyAddHalves(pickBytes(word, kHalves1024, pair == 0 ? 0x5150 : 0x5352), kHalvesOne, kMinus1152);
}

/// Nibbles `pair` and `pair` + 4, each stored as code + 8.
HEADROOM_DEVICE std::uint32_t unpackInt4(std::uint32_t word, int pair)
{
    constexpr std::uint32_t kMinus1032 = 0xe408'e408;
    constexpr std::uint32_t kSixteenth = 0x2c00'2c00;
    constexpr std::uint32_t kMinus72 = 0xd480'd480;
    const std::uint32_t bytes = pair < 2 ? word : word >> 8;
    return pair % 2 == 0 ? multiplyAddHalves(maskAndSet(bytes, 0x000f'000f, kHalves1024), kHalvesOne, kMinus1032)
                         : multiplyAddHalves(maskAndSet(bytes, 0x00f0'00f0, kHalves1024), kSixteenth, kMinus72);
}

/// E4M3's bits moved to their places in an FP16 give the same number over this, subnormals included.
constexpr float kFp8Factor = 256;

/// Bytes 2 × `pair` and the next.
HEADROOM_DEVICE std::uint32_t unpackFp8(std::uint32_t word, int pair)
{
    const std::uint32_t high = pickBytes(word, 0, pair == 0 ? 0x1404 : 0x3424);
    return maskAndSet(high >> 1, 0x3f80'3f80, high & 0x8000'8000);
}

} // namespace cuda
