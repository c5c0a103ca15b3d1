#include "cuda/gemv_layout.h"

#include "cuda/kernels/arguments.h"

#include <array>

namespace cuda {
namespace {

using sim::Count;

static_assert(kGroupCols == sim::kGroupSize);

/// Adds one row's share to a tile's group. For each step of 16 columns a lane takes four pairs of weights: the first
/// two columns of its upper and lower row, then the next two.
template <int Bits>
void packGroup(const sim::GemvProblem& problem, Count row, Count group, std::uint32_t* words)
{
    constexpr int kPairsPerWord = 16 / Bits;
    const Count first = row * problem.paddedCols() + group * kGroupCols;
    const auto stored = [&](int col) -> std::uint32_t {
        return Bits == 16 ? problem.halves[first + col] : problem.codes[first + col] + (1 << (Bits - 1));
    };
    for (int col = 0; col < kGroupCols; col += 2) {
        const Count lane = row % 8 * 4 + col % 32 / 8;
        const Count pair = col / 32 * 8 + col % 8 + row % kTileRows / 8;
        const Count word = pair / kPairsPerWord;
        // INT4 keeps a pair 16 bits apart, so that one mask yields both.
        const Count shift = pair % kPairsPerWord * (Bits == 4 ? 4 : 16);
        words[(word / 4 * kWarp + lane) * 4 + word % 4] |= (stored(col) | stored(col + 1) << (Bits == 8 ? 8 : 16))
                                                           << shift;
    }
}

} // namespace

PackedMatrix packMatrix(const sim::GemvProblem& problem)
{
    const int bits = problem.bits();
    const Count tiles = sim::ceilDiv(problem.rows, kTileRows);
    const Count groupWords = Count{kTileRows} * kGroupCols * bits / 32;
    const Count weightWords = tiles * problem.groups * groupWords;
    const auto pack = std::array{packGroup<4>, packGroup<8>, packGroup<16>}.at(bits / 8);

    PackedMatrix packed{.scalesOffset = weightWords * 4};
    packed.words.resize(weightWords + (problem.quantized() ? tiles * problem.groups * 8 : 0));
#pragma omp parallel for
    for (Count at = 0; at < tiles * problem.groups; ++at) {
        const Count firstRow = at / problem.groups * kTileRows;
        const Count group = at % problem.groups;
        for (Count row = firstRow; row < std::min(firstRow + kTileRows, problem.rows); ++row) {
            pack(problem, row, group, &packed.words[at * groupWords]);
            if (problem.quantized()) {
                const std::uint32_t scale = problem.scales[row * problem.groups + group];
                packed.words[weightWords + at * 8 + row % 8] |= scale << (row % kTileRows / 8 * 16);
            }
        }
    }
    return packed;
}

} // namespace cuda
