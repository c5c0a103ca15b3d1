#pragma once

// The CPU's twin of each instruction in cuda/kernels/primitives.cuh, which is the only file to include this one.

#include "sim/probe/minifloat.h"
#include "tests/cuda/emulator/machine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#ifndef HEADROOM_PLANTED
#define HEADROOM_PLANTED ""
#endif

#define HEADROOM_DEVICE inline
#define HEADROOM_UNROLL
#define HEADROOM_KERNEL(name, Arguments, threads, ...)                                                                 \
    namespace {                                                                                                        \
    void run_##name(const void* arguments)                                                                             \
    {                                                                                                                  \
        __VA_ARGS__(*static_cast<const Arguments*>(arguments));                                                        \
    }                                                                                                                  \
    const bool registered_##name =                                                                                     \
        emulator::addKernel(HEADROOM_PLANTED #name, {sizeof(Arguments), threads, run_##name});                         \
    }

namespace cuda {

using emulator::awaitEarlierKernels;
using emulator::barrier;
using emulator::blockIndex;
using emulator::blockThreads;
using emulator::sharedFloats;
using emulator::threadIndex;

inline int min(int left, int right)
{
    return std::min(left, right);
}

inline void admitNextKernel() {}

inline float shuffle(float value, int lane)
{
    return std::bit_cast<float>(emulator::exchange({std::bit_cast<std::uint32_t>(value)}).at(lane)[0]);
}

inline float power2(float exponent)
{
    return std::exp2(exponent);
}

template <int Size>
Words<Size> loadOnce(const std::uint32_t* from)
{
    emulator::require(std::bit_cast<std::uintptr_t>(from) % sizeof(Words<Size>) == 0, "a load is not aligned");
    Words<Size> words;
    std::memcpy(&words, from, sizeof words);
    return words;
}

inline Words<4> loadCached(const std::uint32_t* from)
{
    emulator::requireEarlierKernels();
    return loadOnce<4>(from);
}

inline std::uint32_t pickBytes(std::uint32_t low, std::uint32_t high, std::uint32_t selector)
{
    const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
    std::uint32_t picked = 0;
    for (int at = 0; at < 4; ++at) {
        picked |= static_cast<std::uint32_t>(bytes >> (selector >> 4 * at & 7) * 8 & 0xff) << 8 * at;
    }
    return picked;
}

inline std::uint32_t maskAndSet(std::uint32_t value, std::uint32_t mask, std::uint32_t bits)
{
    return (value & mask) | bits;
}

inline float halfToFloat(std::uint32_t lowHalf)
{
    return sim::fromHalf(static_cast<sim::Half>(lowHalf));
}

inline std::uint32_t floatToHalf(float value)
{
    return sim::toHalf(value);
}

inline std::uint32_t floatBits(float value)
{
    return std::bit_cast<std::uint32_t>(value);
}

inline std::uint32_t multiplyAddHalves(std::uint32_t a, std::uint32_t b, std::uint32_t c)
{
    const auto half = [&](int shift) {
        return floatToHalf(halfToFloat(a >> shift) * halfToFloat(b >> shift) + halfToFloat(c >> shift)) << shift;
    };
    return half(0) | half(16);
}

inline void multiply8(Accumulator& sum, std::uint32_t top, std::uint32_t bottom, std::uint32_t b)
{
    emulator::multiplyInWarp(&sum.at[0], top, bottom, b);
}

} // namespace cuda
