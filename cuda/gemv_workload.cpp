#include "cuda/cuda_workload.h"
#include "cuda/gemv_layout.h"
#include "cuda/kernels/arguments.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuda {
namespace {

constexpr Count kMostSharedBytes = 48 << 10;

class GemvWorkload final : public CudaWorkload {
public:
    GemvWorkload(Context& context, const sim::GemvProblem& problem, const PackedMatrix& packed, Count copies)
        : CudaWorkload(context, std::ssize(packed.words) * 4, copies),
          m_problem(&problem),
          m_tiles(sim::ceilDiv(problem.rows, kTileRows)),
          m_scalesOffset(packed.scalesOffset),
          m_activations(problem.activations),
          m_output(sim::kMostGemvBatch * m_tiles * kTileRows * 4)
    {
        arena().upload(packed.words.data(), std::ssize(packed.words) * 4);
        repeatFirstCopy();
    }

    std::vector<float> result(Count batch) override
    {
        const std::vector<float> padded = runInto(m_output, batch);
        return m_problem->withoutPadding(padded, batch, m_tiles * kTileRows);
    }

private:
    /// Tiles in a block share their activations, but there must be blocks enough for every multiprocessor.
    [[nodiscard]] Count tilesInBlock(Count batch) const
    {
        const int bits = m_problem->bits();
        Count tiles = bits == 4 && batch > 4 ? 4 : 2;
        if (bits == 16 && batch <= 4) {
            tiles = 1;
        }
        while (tiles > 1 && sim::ceilDiv(m_tiles, tiles) < context().gpu().multiprocessors * 9 / 10) {
            tiles /= 2;
        }
        return tuning().tiles > 0 ? tuning().tiles : tiles;
    }

    /// The most warps at which all blocks still run at once, so that no straggling last wave starves the memory.
    [[nodiscard]] Launch shape(Count batch) const
    {
        const Count tiles = tilesInBlock(batch);
        const Count sharedPerWarp = tiles * batch * kTileRows * 4;
        const Count most =
            std::min({kMostGemvWarps / sim::ceilDiv(batch, 8), m_problem->groups, kMostSharedBytes / sharedPerWarp});
        const auto withWarps = [&, function = context().function(fmt::format("gemv_{}_{}_{}", m_problem->bits(), tiles,
                                                                             sim::ceilDiv(batch, 8)))](Count warps) {
            return Launch{function, sim::ceilDiv(m_tiles, tiles), static_cast<int>(warps * kWarp),
                          warps * sharedPerWarp, tuning().overlaps};
        };
        if (tuning().warps > 0) {
            return withWarps(std::min<Count>(tuning().warps, most));
        }
        constexpr Count kFewestWarps = 2;
        Count warps = most;
        while (warps > kFewestWarps && context().residentBlocks(withWarps(warps)) < withWarps(warps).blocks) {
            --warps;
        }
        // The fewest warps that take no more turns than that.
        return withWarps(sim::ceilDiv(m_problem->groups, sim::ceilDiv(m_problem->groups, warps)));
    }

    void call(Count offset, Count batch) override
    {
        context().launch(shape(batch), GemvArguments{.weights = arena().as<std::uint32_t>(offset),
                                                     .scales = arena().as<std::uint32_t>(offset + m_scalesOffset),
                                                     .activations = m_activations.as<std::uint32_t>(),
                                                     .output = m_output.as<float>(),
                                                     .tiles = static_cast<int>(m_tiles),
                                                     .groups = static_cast<int>(m_problem->groups),
                                                     .batch = static_cast<int>(batch)});
    }

    const sim::GemvProblem* m_problem;
    Count m_tiles;
    Count m_scalesOffset;
    Buffer m_activations;
    Buffer m_output;
};

} // namespace

std::unique_ptr<CudaWorkload> makeWorkload(Context& context, const sim::GemvProblem& problem, Count copies)
{
    return std::make_unique<GemvWorkload>(context, problem, packMatrix(problem), copies);
}

} // namespace cuda
