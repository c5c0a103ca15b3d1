// Joins the splits of a sequence into the attention output. A block takes one head, and a thread four dimensions. Where
// there are many splits, several teams of threads take them in turn, so that none waits on a long chain of loads.

#include "cuda/kernels/primitives.cuh"

namespace cuda {
namespace {

/// An online softmax for four dimensions.
struct Running {
    float maximum = -1e30F;
    float total = 0;
    Accumulator sums{};

    HEADROOM_DEVICE void add(const Running& other)
    {
        const float larger = fmaxf(maximum, other.maximum);
        const float ownWeight = power2(maximum - larger);
        const float otherWeight = power2(other.maximum - larger);
        maximum = larger;
        total = ownWeight * total + otherWeight * other.total;
        HEADROOM_UNROLL
        for (int at = 0; at < 4; ++at) {
            sums.at[at] = ownWeight * sums.at[at] + otherWeight * other.sums.at[at];
        }
    }
};
static_assert(sizeof(Running) == kMergeFloats * sizeof(float));

HEADROOM_DEVICE Running loadPartial(const MergeArguments& arguments, int split, int dimension)
{
    const PartialArguments& partials = arguments.partials;
    const std::int64_t at = std::int64_t{split} * arguments.heads + blockIndex() % arguments.heads;
    const float* values = partials.values + at * arguments.headSize + dimension;
    return {partials.maxima[at], partials.totals[at], {{values[0], values[1], values[2], values[3]}}};
}

HEADROOM_DEVICE void merge(const MergeArguments& arguments)
{
    const int teamSize = arguments.headSize / 4;
    const int teams = blockThreads() / teamSize;
    const int team = threadIndex() / teamSize;
    const int dimension = threadIndex() % teamSize * 4;
    const int sequence = blockIndex() / arguments.heads;
    const int first = arguments.firstSplit[sequence];
    const int end = arguments.firstSplit[sequence + 1];
    admitNextKernel();
    awaitEarlierKernels();

    Running running;
    for (int split = first + team; split < end; split += kSplitsInFlight * teams) {
        Registers<Running, kSplitsInFlight> partials;
        HEADROOM_UNROLL
        for (int turn = 0; turn < kSplitsInFlight; ++turn) {
            if (split + turn * teams < end) {
                partials.at[turn] = loadPartial(arguments, split + turn * teams, dimension);
            }
        }
        HEADROOM_UNROLL
        for (const Running& partial : partials.at) {
            running.add(partial);
        }
    }

    auto* shared = reinterpret_cast<Running*>(sharedFloats());
    shared[threadIndex()] = running;
    barrier();
    if (team == 0) {
        for (int other = 1; other < teams; ++other) {
            running.add(shared[other * teamSize + threadIndex()]);
        }
        const float scale = arguments.scale / running.total;
        HEADROOM_UNROLL
        for (int at = 0; at < 4; ++at) {
            arguments.output[std::int64_t{blockIndex()} * arguments.headSize + dimension + at] =
                running.sums.at[at] * scale;
        }
    }
}

} // namespace

HEADROOM_KERNEL(merge_splits, MergeArguments, kMostMergeThreads, merge)

} // namespace cuda
