#include "tests/cuda/emulator/machine.h"

#include "sim/probe/minifloat.h"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

#include <cmath>
#include <iostream>
#include <map>
#include <vector>

namespace emulator {
namespace {

constexpr int kWarp = 32;

enum class Waiting { ForWarp, ForBlock, Finished };

struct Thread {
    boost::context::fiber self;
    boost::context::fiber scheduler;
    Waiting waiting = Waiting::ForBlock;
    bool overlaps = false;
};

struct Block {
    int index = 0;
    int running = 0;
    std::vector<Thread> threads;
    std::vector<float> shared;
    /// Two sets, so that a lane can make its next offer while later lanes still read the last.
    std::array<std::array<Offer, kWarp>, 2> offers{};
    int round = 0;
};

Block& block()
{
    static Block current;
    return current;
}

std::map<std::string, Kernel>& kernels()
{
    static std::map<std::string, Kernel> all;
    return all;
}

void wait(Waiting reason)
{
    Thread& thread = block().threads[threadIndex()];
    thread.waiting = reason;
    thread.scheduler = std::move(thread.scheduler).resume();
}

/// Runs a warp to its next barrier, or to its end.
Waiting runWarp(int firstThread)
{
    Block& current = block();
    const Waiting& first = current.threads[firstThread].waiting;
    do {
        ++current.round;
        for (current.running = firstThread; current.running < firstThread + kWarp; ++current.running) {
            Thread& thread = current.threads[current.running];
            thread.self = std::move(thread.self).resume();
            require(thread.waiting == first, "the lanes of a warp diverged at a warp-wide instruction or a barrier");
        }
    } while (first == Waiting::ForWarp);
    return first;
}

void runBlock(const Kernel& kernel, bool overlaps, const void* arguments)
{
    static boost::context::pooled_fixedsize_stack stacks(128 << 10);
    for (Thread& thread : block().threads) {
        thread.overlaps = overlaps;
        thread.self = {std::allocator_arg, stacks, [&](boost::context::fiber&& scheduler) {
                           thread.scheduler = std::move(scheduler);
                           kernel.run(arguments);
                           requireEarlierKernels();
                           thread.waiting = Waiting::Finished;
                           return std::move(thread.scheduler);
                       }};
    }
    for (Waiting all = Waiting::ForBlock; all != Waiting::Finished;) {
        all = runWarp(0);
        for (int first = kWarp; first < blockThreads(); first += kWarp) {
            require(runWarp(first) == all, "only some warps of a block reached a barrier");
        }
    }
}

} // namespace

bool addKernel(const char* name, const Kernel& kernel) noexcept
{
    return kernels().emplace(name, kernel).second;
}

Kernel* findKernel(const std::string& name)
{
    const auto found = kernels().find(name);
    return found == kernels().end() ? nullptr : &found->second;
}

void launch(const Kernel& kernel, const Shape& shape, const void* arguments)
{
    Block& current = block();
    current.threads.resize(shape.threads);
    for (current.index = 0; current.index < shape.blocks; ++current.index) {
        current.shared = std::vector<float>(shape.sharedBytes / sizeof(float), NAN);
        runBlock(kernel, shape.overlaps, arguments);
    }
}

int threadIndex()
{
    return block().running;
}

int blockIndex()
{
    return block().index;
}

int blockThreads()
{
    return static_cast<int>(block().threads.size());
}

float* sharedFloats()
{
    return block().shared.data();
}

void barrier()
{
    wait(Waiting::ForBlock);
}

void awaitEarlierKernels()
{
    block().threads[threadIndex()].overlaps = false;
}

void requireEarlierKernels()
{
    require(!block().threads[threadIndex()].overlaps, "a kernel did not wait for the one before it");
}

const std::array<Offer, kWarp>& exchange(Offer offer)
{
    auto& offers = block().offers[block().round % 2];
    offers[threadIndex() % kWarp] = offer;
    wait(Waiting::ForWarp);
    return offers;
}

void multiplyInWarp(float* sums, std::uint32_t top, std::uint32_t bottom, std::uint32_t b)
{
    const auto& lanes = exchange({top, bottom, b});
    const int lane = threadIndex() % kWarp;
    const auto half = [](std::uint32_t word, int k) {
        return sim::fromHalf(static_cast<sim::Half>(word >> k % 2 * 16));
    };
    for (int at = 0; at < 4; ++at) {
        const int column = lane % 4 * 2 + at % 2;
        for (int k = 0; k < 8; ++k) {
            sums[at] += half(lanes[lane / 4 * 4 + k / 2][at / 2], k) * half(lanes[column * 4 + k / 2][2], k);
        }
    }
}

void require(bool holds, const char* fault)
{
    if (!holds) {
        std::cerr << "Emulated GPU: " << fault << '\n';
        std::abort();
    }
}

} // namespace emulator
