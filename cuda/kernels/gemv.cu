// Weight-only GEMV on tensor cores, batch 1 to 16. A launch reads every weight and scale once, 16 bytes a lane.
//
// Weights are [tile of 16 rows][group of 128 columns][vector][lane][4 words], already in the order of the mma's A
// operand; cuda/gemv_layout.cpp packs them. Scales are [tile][group][g], each word holding rows g and g + 8.
// The batch is the mma's other dimension, so up to 8 items cost no more arithmetic than one.
//
// A block takes `Tiles` tiles, which share each load of activations. Its warps take the groups in turn, and add
// their sums through shared memory. No kernel writes the weights, so the first are loaded while the last kernel ends.

#include "cuda/kernels/unpack.cuh"

namespace cuda {
namespace {

/// The A operand for one of a group's 8 steps of 16 columns.
template <int Bits>
HEADROOM_DEVICE Words<4> weightsAt(const Registers<Words<4>, Bits / 2>& vectors, int step)
{
    Words<4> halves{};
    HEADROOM_UNROLL
    for (int pair = 0; pair < 4; ++pair) {
        const int word = (4 * step + pair) * Bits / 16;
        const std::uint32_t bits = vectors.at[word / 4].at[word % 4];
        if constexpr (Bits == 16) {
            halves.at[pair] = bits;
        } else {
            halves.at[pair] = Bits == 8 ? unpackInt8(bits, pair % 2) : unpackInt4(bits, pair);
        }
    }
    return halves;
}

template <int Bits, int Tiles, int Octets>
class Gemv {
public:
    static HEADROOM_DEVICE void run(const GemvArguments& arguments)
    {
        const int warps = blockThreads() / kWarp;
        int group = threadIndex() / kWarp;
        Weights weights = loadWeights(arguments, group);
        awaitEarlierKernels();
        admitNextKernel();
        Inputs inputs = loadInputs(arguments, group);
        Sums sums{};
        for (group += warps; group < arguments.groups; group += warps) {
            add(weights, inputs, sums);
            weights = loadWeights(arguments, group);
            inputs = loadInputs(arguments, group);
        }
        add(weights, inputs, sums);
        store(arguments, sums);
    }

private:
    static constexpr int kVectors = Bits / 2;
    static constexpr int kSums = Tiles * Octets;
    using Sums = Registers<Accumulator, kSums>; ///< [tile][octet of the batch]
    using Inputs = Registers<Registers<Words<4>, 4>, Octets>;

    struct Weights {
        Registers<Registers<Words<4>, kVectors>, Tiles> codes;
        Words<Tiles> scales;
    };

    /// Lane 4g + t holds columns 32j + 8t to 32j + 8t + 7 of item g. Items past the batch repeat the last.
    static HEADROOM_DEVICE Inputs loadInputs(const GemvArguments& arguments, int group)
    {
        const int lane = threadIndex() % kWarp;
        Inputs inputs;
        HEADROOM_UNROLL
        for (int octet = 0; octet < Octets; ++octet) {
            const int item = min(octet * 8 + lane / 4, arguments.batch - 1);
            const std::uint32_t* from = arguments.activations + ((item * arguments.groups + group) * 16 + lane % 4) * 4;
            HEADROOM_UNROLL
            for (int vector = 0; vector < 4; ++vector) {
                inputs.at[octet].at[vector] = loadCached(from + vector * 16);
            }
        }
        return inputs;
    }

    static HEADROOM_DEVICE Weights loadWeights(const GemvArguments& arguments, int group)
    {
        const int lane = threadIndex() % kWarp;
        Weights weights{};
        HEADROOM_UNROLL
        for (int tile = 0; tile < Tiles; ++tile) {
            const std::int64_t at = min(blockIndex() * Tiles + tile, arguments.tiles - 1) * arguments.groups + group;
            HEADROOM_UNROLL
            for (int vector = 0; vector < kVectors; ++vector) {
                weights.codes.at[tile].at[vector] =
                    loadOnce<4>(arguments.weights + (at * kVectors * kWarp + lane) * 4 + vector * kWarp * 4);
            }
            if constexpr (Bits < 16) {
                weights.scales.at[tile] = loadOnce<1>(arguments.scales + at * 8 + lane / 4).at[0];
            }
        }
        return weights;
    }

    static HEADROOM_DEVICE void add(const Weights& weights, const Inputs& inputs, Sums& sums)
    {
        HEADROOM_UNROLL
        for (int tile = 0; tile < Tiles; ++tile) {
            Registers<Accumulator, Octets> unscaled{};
            HEADROOM_UNROLL
            for (int step = 0; step < 8; ++step) {
                const Words<4> halves = weightsAt<Bits>(weights.codes.at[tile], step);
                HEADROOM_UNROLL
                for (int octet = 0; octet < Octets; ++octet) {
                    const Words<4>& input = inputs.at[octet].at[step / 2];
                    multiply16(unscaled.at[octet], halves, input.at[step % 2 * 2], input.at[step % 2 * 2 + 1]);
                }
            }
            const float top = Bits == 16 ? 1 : halfToFloat(weights.scales.at[tile]);
            const float bottom = Bits == 16 ? 1 : halfToFloat(weights.scales.at[tile] >> 16);
            HEADROOM_UNROLL
            for (int at = 0; at < 4 * Octets; ++at) {
                sums.at[tile * Octets + at / 4].at[at % 4] +=
                    (at % 4 < 2 ? top : bottom) * unscaled.at[at / 4].at[at % 4];
            }
        }
    }

    /// Shared memory is [warp][tile][item][row], with only the batch's own items.
    static HEADROOM_DEVICE void store(const GemvArguments& arguments, const Sums& sums)
    {
        float* shared = sharedFloats();
        const int lane = threadIndex() % kWarp;
        const int perTile = arguments.batch * kTileRows;
        HEADROOM_UNROLL
        for (int at = 0; at < 4 * kSums; ++at) {
            const int tile = threadIndex() / kWarp * Tiles + at / 4 / Octets;
            const int item = at / 4 % Octets * 8 + lane % 4 * 2 + at % 2;
            if (item < arguments.batch) {
                shared[tile * perTile + item * kTileRows + at % 4 / 2 * 8 + lane / 4] = sums.at[at / 4].at[at % 4];
            }
        }
        barrier();
        for (int at = threadIndex(); at < Tiles * perTile; at += blockThreads()) {
            float total = 0;
            for (int warp = 0; warp < blockThreads() / kWarp; ++warp) {
                total += shared[warp * Tiles * perTile + at];
            }
            const int tile = blockIndex() * Tiles + at / perTile;
            if (tile < arguments.tiles) {
                arguments.output[(at % perTile / kTileRows * arguments.tiles + tile) * kTileRows + at % kTileRows] =
                    total;
            }
        }
    }
};

} // namespace

// Named gemv_<bits>_<tiles>_<octets>.
#define HEADROOM_GEMV(bits, tiles)                                                                                     \
    HEADROOM_KERNEL(gemv_##bits##_##tiles##_1, GemvArguments, kMostGemvWarps* kWarp, Gemv<bits, tiles, 1>::run)        \
    HEADROOM_KERNEL(gemv_##bits##_##tiles##_2, GemvArguments, kMostGemvWarps / 2 * kWarp, Gemv<bits, tiles, 2>::run)

HEADROOM_GEMV(16, 1)
HEADROOM_GEMV(16, 2)
HEADROOM_GEMV(8, 1)
HEADROOM_GEMV(8, 2)
HEADROOM_GEMV(4, 1)
HEADROOM_GEMV(4, 2)
HEADROOM_GEMV(4, 4)

} // namespace cuda
