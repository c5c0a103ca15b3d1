#pragma once

#include "cuda/context.h"
#include "sim/probe/device.h"

namespace cuda {

/// Launch choices that the benchmark sweeps. 0 leaves one to the launcher.
struct Tuning {
    int tiles = 0;        ///< GEMV: tiles of 16 rows in a block: 1, 2, or for INT4 also 4.
    int warps = 0;        ///< GEMV: warps that split a block's columns.
    int splitTokens = 0;  ///< Attention: the most tokens in a block's split.
    bool overlaps = true; ///< A kernel starts while the last one ends, where the GPU allows.
};

/// The copies of a problem on the GPU, and their timing. A subclass lays out one copy and launches on it.
class CudaWorkload : public sim::KernelWorkload {
public:
    [[nodiscard]] sim::Bytes footprint() const override { return m_footprint; }
    double timeCall(Count batch) override;
    double timeRead() override;

    /// Changes the launch choices, keeping the data.
    virtual void tune(const Tuning& tuning);

protected:
    CudaWorkload(Context& context, Count size, Count copies);

    /// `offset` is that of a copy in `arena`.
    virtual void call(Count offset, Count batch) = 0;

    /// Runs once on the last copy, into an `output` that is first filled with NaN.
    std::vector<float> runInto(const Buffer& output, Count batch);
    void repeatFirstCopy() const { m_arena.repeat(m_stride); }

    [[nodiscard]] Context& context() const { return *m_context; }
    [[nodiscard]] const Buffer& arena() const { return m_arena; }
    [[nodiscard]] const Tuning& tuning() const { return m_tuning; }

private:
    Context* m_context;
    Tuning m_tuning;
    Count m_stride;
    Count m_copies;
    Count m_passes; ///< Through the copies in one replay, so that the replay's own start-up is negligible.
    sim::Bytes m_freeBefore;
    Buffer m_arena;
    sim::Bytes m_footprint;
    Buffer m_sink{sizeof(std::uint32_t)};
    std::map<Count, Graph> m_calls; ///< By batch.
    Graph m_reads;
};

std::unique_ptr<CudaWorkload> makeWorkload(Context& context, const sim::GemvProblem& problem, Count copies);
std::unique_ptr<CudaWorkload> makeWorkload(Context& context, const sim::AttentionProblem& problem, Count copies);

} // namespace cuda
