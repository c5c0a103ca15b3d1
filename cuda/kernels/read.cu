// The read ceiling: every byte is loaded once, 16 bytes a lane with 8 loads in flight, and nothing is written.

#include "cuda/kernels/primitives.cuh"

namespace cuda {
namespace {

HEADROOM_DEVICE void readAll(const ReadArguments& arguments)
{
    admitNextKernel();
    const std::int64_t first = std::int64_t{blockIndex()} * kReadThreads * kReadVectorsPerThread + threadIndex();
    Registers<Words<4>, kReadVectorsPerThread> vectors{};
    HEADROOM_UNROLL
    for (int turn = 0; turn < kReadVectorsPerThread; ++turn) {
        if (const std::int64_t at = first + turn * kReadThreads; at < arguments.vectors) {
            vectors.at[turn] = loadOnce<4>(arguments.data + at * 4);
        }
    }
    std::uint32_t checksum = 0;
    HEADROOM_UNROLL
    for (const Words<4>& words : vectors.at) {
        checksum ^= words.at[0] ^ words.at[1] ^ words.at[2] ^ words.at[3];
    }
    awaitEarlierKernels();
    // Almost never true, but the compiler cannot know that.
    if (checksum == 0x9e37'79b9) {
        *arguments.sink = checksum;
    }
}

} // namespace

HEADROOM_KERNEL(read_all, ReadArguments, kReadThreads, readAll)

} // namespace cuda
