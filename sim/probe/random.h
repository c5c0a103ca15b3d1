#pragma once

#include "sim/probe/minifloat.h"

#include <cstdint>

namespace sim {

/// SplitMix64's output for a counter: any thread can draw any element, and every platform draws the same.
constexpr std::uint64_t randomBits(std::uint64_t stream, std::uint64_t index)
{
    std::uint64_t bits = (index + 1 + (stream << 48)) * 0x9e37'79b9'7f4a'7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58'476d'1ce4'e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d0'49bb'1331'11ebU;
    return bits ^ (bits >> 31);
}

/// No `randomBell` value is larger than this many standard deviations.
constexpr float kBellReach = 3.4641F;

/// A bell-shaped FP16 value with mean 0: the sum of four uniform draws.
constexpr Half randomBell(std::uint64_t stream, std::uint64_t index, float deviation)
{
    const std::uint64_t bits = randomBits(stream, index);
    const auto sum = static_cast<int>((bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48));
    constexpr int kMean = 2 * 0xffff;
    return toHalf(static_cast<float>(sum - kMean) * (deviation * kBellReach / kMean));
}

} // namespace sim
