#pragma once

// Every instruction that the kernels need beyond plain C++. The tests run the same kernels on the CPU, with a twin
// of each of these from tests/cuda/emulator/primitives.h.

#include "cuda/kernels/arguments.h"

namespace cuda {

/// A fixed array for registers. Index it only with compile-time constants, or it moves to local memory.
template <typename Value, int Size>
struct Registers {
    Value at[Size]; // NOLINT(*-avoid-c-arrays): device code cannot call std::array's members.
};

template <int Size>
using Words = Registers<std::uint32_t, Size>;
using Accumulator = Registers<float, 4>;

} // namespace cuda

#ifdef HEADROOM_EMULATED
#include "tests/cuda/emulator/primitives.h"
#else

#define HEADROOM_DEVICE __device__ __forceinline__
#define HEADROOM_UNROLL _Pragma("unroll")
#define HEADROOM_KERNEL(name, Arguments, threads, ...)                                                                 \
    extern "C" __global__ void __launch_bounds__(threads, 1) name(const Arguments arguments)                           \
    {                                                                                                                  \
        __VA_ARGS__(arguments);                                                                                        \
    }

namespace cuda {

HEADROOM_DEVICE int threadIndex()
{
    return static_cast<int>(threadIdx.x);
}

HEADROOM_DEVICE int blockIndex()
{
    return static_cast<int>(blockIdx.x);
}

HEADROOM_DEVICE int blockThreads()
{
    return static_cast<int>(blockDim.x);
}

HEADROOM_DEVICE float* sharedFloats()
{
    extern __shared__ float shared[]; // NOLINT(*-avoid-c-arrays)
    return shared;
}

HEADROOM_DEVICE void barrier()
{
    __syncthreads();
}

/// From sm_90 on, a kernel may start while the one before it still runs. Until this returns, it must write nothing,
/// and read nothing that a kernel writes.
HEADROOM_DEVICE void awaitEarlierKernels()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// The next kernel may start once every block has called this, or ended.
HEADROOM_DEVICE void admitNextKernel()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

HEADROOM_DEVICE float shuffle(float value, int lane)
{
    return __shfl_sync(~0U, value, lane);
}

HEADROOM_DEVICE float power2(float exponent)
{
    float result = 0;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(exponent));
    return result;
}

/// Data that is read once, and so is kept out of L1. `from` must be aligned to the size of the load.
template <int Size>
HEADROOM_DEVICE Words<Size> loadOnce(const std::uint32_t* from)
{
    Words<Size> words;
    if constexpr (Size == 4) {
        asm volatile("ld.global.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(words.at[0]), "=r"(words.at[1]), "=r"(words.at[2]), "=r"(words.at[3])
                     : "l"(from));
    } else if constexpr (Size == 2) {
        asm volatile("ld.global.L1::no_allocate.v2.u32 {%0, %1}, [%2];"
                     : "=r"(words.at[0]), "=r"(words.at[1])
                     : "l"(from));
    } else {
        asm volatile("ld.global.L1::no_allocate.u32 %0, [%1];" : "=r"(words.at[0]) : "l"(from));
    }
    return words;
}

/// 16 aligned bytes that other warps read too.
HEADROOM_DEVICE Words<4> loadCached(const std::uint32_t* from)
{
    const uint4 words = *reinterpret_cast<const uint4*>(from); // NOLINT(*-reinterpret-cast)
    return {{words.x, words.y, words.z, words.w}};
}

/// Each hex digit of `selector` picks a byte: 0 to 3 from `low`, 4 to 7 from `high`.
HEADROOM_DEVICE std::uint32_t pickBytes(std::uint32_t low, std::uint32_t high, std::uint32_t selector)
{
    return __byte_perm(low, high, selector);
}

/// (value & mask) | bits, in one instruction.
HEADROOM_DEVICE std::uint32_t maskAndSet(std::uint32_t value, std::uint32_t mask, std::uint32_t bits)
{
    std::uint32_t result = 0;
    asm("lop3.b32 %0, %1, %2, %3, 0xea;" : "=r"(result) : "r"(value), "r"(mask), "r"(bits));
    return result;
}

/// a × b + c on two packed halves.
HEADROOM_DEVICE std::uint32_t multiplyAddHalves(std::uint32_t a, std::uint32_t b, std::uint32_t c)
{
    std::uint32_t result = 0;
    asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

HEADROOM_DEVICE float halfToFloat(std::uint32_t lowHalf)
{
    float result = 0;
    asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(static_cast<std::uint16_t>(lowHalf)));
    return result;
}

HEADROOM_DEVICE std::uint32_t floatToHalf(float value)
{
    std::uint16_t result = 0;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result) : "f"(value));
    return result;
}

HEADROOM_DEVICE std::uint32_t floatBits(float value)
{
    return __float_as_uint(value);
}

/// The warp adds A (16 × 8) times B (8 × 8) to `sum`, in PTX's m16n8k8 layout. Lane 4g + t holds: of A, columns 2t and
/// 2t + 1 of rows g (`top`) and g + 8 (`bottom`); of B, rows 2t and 2t + 1 of column g; of the sum, the same as of A.
HEADROOM_DEVICE void multiply8(Accumulator& sum, std::uint32_t top, std::uint32_t bottom, std::uint32_t b)
{
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(sum.at[0]), "+f"(sum.at[1]), "+f"(sum.at[2]), "+f"(sum.at[3])
        : "r"(top), "r"(bottom), "r"(b));
}

} // namespace cuda
#endif

namespace cuda {

/// Two `multiply8` steps: (a0, a1) by b0, and (a2, a3) by b1. From sm_80 on, that is one instruction.
HEADROOM_DEVICE void multiply16(Accumulator& sum, const Words<4>& a, std::uint32_t b0, std::uint32_t b1)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+f"(sum.at[0]), "+f"(sum.at[1]), "+f"(sum.at[2]), "+f"(sum.at[3])
        : "r"(a.at[0]), "r"(a.at[1]), "r"(a.at[2]), "r"(a.at[3]), "r"(b0), "r"(b1));
#else
    multiply8(sum, a.at[0], a.at[1], b0);
    multiply8(sum, a.at[2], a.at[3], b1);
#endif
}

} // namespace cuda
