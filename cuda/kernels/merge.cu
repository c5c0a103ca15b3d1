// Joins the splits of a sequence into the attention output. A block takes 32 dimensions of one head; its warps take
// the splits in turn, so that one long sequence does not wait on a single chain of loads.

#include "cuda/kernels/primitives.cuh"

namespace cuda {
namespace {

/// An online softmax for one dimension.
struct Running {
    float maximum = -1e30F;
    float total = 0;
    float sum = 0;

    HEADROOM_DEVICE void add(float otherMaximum, float otherTotal, float otherSum)
    {
        const float larger = fmaxf(maximum, otherMaximum);
        const float own = power2(maximum - larger);
        const float other = power2(otherMaximum - larger);
        maximum = larger;
        total = own * total + other * otherTotal;
        sum = own * sum + other * otherSum;
    }
};

HEADROOM_DEVICE void merge(const MergeArguments& arguments)
{
    constexpr int kThreads = kMergeWarps * kWarp;
    const int pieces = (arguments.headSize + kWarp - 1) / kWarp;
    const int row = blockIndex() / pieces; // Sequence × heads + head.
    const int dimension = min(blockIndex() % pieces * kWarp + threadIndex() % kWarp, arguments.headSize - 1);
    const int sequence = row / arguments.heads;
    const PartialArguments& partials = arguments.partials;

    Running running;
    const int end = arguments.firstSplit[sequence + 1];
    for (int split = arguments.firstSplit[sequence] + threadIndex() / kWarp; split < end; split += kMergeWarps) {
        const std::int64_t at = std::int64_t{split} * arguments.heads + row % arguments.heads;
        running.add(partials.maxima[at], partials.totals[at], partials.values[at * arguments.headSize + dimension]);
    }

    float* shared = sharedFloats() + threadIndex();
    shared[0] = running.maximum;
    shared[kThreads] = running.total;
    shared[2 * kThreads] = running.sum;
    barrier();
    if (threadIndex() < min(kWarp, arguments.headSize - blockIndex() % pieces * kWarp)) {
        for (int other = kWarp; other < kThreads; other += kWarp) {
            running.add(shared[other], shared[kThreads + other], shared[2 * kThreads + other]);
        }
        arguments.output[std::int64_t{row} * arguments.headSize + dimension] =
            running.sum / running.total * arguments.scale;
    }
}

} // namespace

HEADROOM_KERNEL(merge_splits, MergeArguments, kMergeWarps* kWarp, merge)

} // namespace cuda
