#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

// Runs CUDA kernels' own source on the CPU. Each thread of a block is a fiber, which yields at a barrier or a warp-wide
// instruction. Warps run one after another from barrier to barrier, and shared memory starts as NaN, so a missing
// barrier gives a wrong result. AddressSanitizer catches any access outside an allocation.
namespace emulator {

struct Kernel {
    std::size_t argumentBytes;
    int mostThreads;
    void (*run)(const void* arguments);
};

bool addKernel(const char* name, const Kernel& kernel) noexcept;
/// Null if there is none.
Kernel* findKernel(const std::string& name);

struct Shape {
    int blocks;
    int threads;
    std::size_t sharedBytes;
    bool overlaps; ///< Each thread must then wait for earlier kernels.
};

void launch(const Kernel& kernel, const Shape& shape, const void* arguments);

// For the thread that is running.
int threadIndex();
int blockIndex();
int blockThreads();
float* sharedFloats();
void barrier();
void awaitEarlierKernels();
/// Ends the process if an earlier kernel may still be running.
void requireEarlierKernels();

using Offer = std::array<std::uint32_t, 3>;
/// Waits for the whole warp, and returns what each of its lanes offered.
const std::array<Offer, 32>& exchange(Offer offer);
/// PTX's mma.m16n8k8, on the thread's four sums.
void multiplyInWarp(float* sums, std::uint32_t top, std::uint32_t bottom, std::uint32_t b);

/// Ends the process, as a fault that a GPU would not survive either.
void require(bool holds, const char* fault);

} // namespace emulator
