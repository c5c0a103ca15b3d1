#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// FP16 and FP8 (E4M3) as bit patterns. Rounding is to nearest even, and values out of range saturate.
namespace sim {

template <int MantissaBits, int Bias, int SignBit>
struct Minifloat {
    static constexpr int kShift = 23 - MantissaBits;
    static constexpr std::uint32_t kRebias = (127U - Bias) << 23;
    static constexpr float kSmallestNormal = std::bit_cast<float>(kRebias + (1U << 23));
    /// A float whose last bit is worth one subnormal step, so that adding it rounds to such steps.
    static constexpr float kSubnormalRounder = kSmallestNormal * (1U << kShift);

    static constexpr std::uint32_t encode(float value, float largest)
    {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        const float size = std::min(std::bit_cast<float>(bits & 0x7fff'ffffU), largest);
        const std::uint32_t rebiased = std::bit_cast<std::uint32_t>(size) - kRebias;
        const std::uint32_t normal = (rebiased + (1U << (kShift - 1)) - 1 + ((rebiased >> kShift) & 1)) >> kShift;
        const std::uint32_t subnormal =
            std::bit_cast<std::uint32_t>(size + kSubnormalRounder) - std::bit_cast<std::uint32_t>(kSubnormalRounder);
        return (bits >> 31 << SignBit) | (size < kSmallestNormal ? subnormal : normal);
    }

    static constexpr float decode(std::uint32_t code)
    {
        const std::uint32_t size = code & ((1U << SignBit) - 1);
        const float subnormal = static_cast<float>(size) * (kSmallestNormal / (1U << MantissaBits));
        const std::uint32_t bits =
            size >> MantissaBits == 0 ? std::bit_cast<std::uint32_t>(subnormal) : (size << kShift) + kRebias;
        return std::bit_cast<float>(bits | (code >> SignBit << 31));
    }
};

using Half = std::uint16_t;
constexpr float kLargestFp8 = 448;

constexpr Half toHalf(float value)
{
    return static_cast<Half>(Minifloat<10, 15, 15>::encode(value, 65504));
}

constexpr float fromHalf(Half code)
{
    return Minifloat<10, 15, 15>::decode(code);
}

constexpr std::uint8_t toFp8(float value)
{
    return static_cast<std::uint8_t>(Minifloat<3, 7, 7>::encode(value, kLargestFp8));
}

constexpr float fromFp8(std::uint8_t code)
{
    return Minifloat<3, 7, 7>::decode(code);
}

/// To the nearest whole number, ties to even, for sizes under 2^22. Unlike std::nearbyint, it is never a call.
constexpr float roundToEven(float value)
{
    constexpr float kRounder = 3 << 22;
    return (value + kRounder) - kRounder;
}

} // namespace sim
