#include "cuda/cuda_workload.h"
#include "cuda/kernels/arguments.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuda {
namespace {

static_assert(kStrip == sim::kStripTokens);

CacheFormat formatOf(sim::Precision precision)
{
    if (precision == sim::Precision::Fp16) {
        return CacheFormat::Fp16;
    }
    return precision == sim::Precision::Fp8 ? CacheFormat::Fp8 : CacheFormat::Int8;
}

Count mostSplitsInASequence(const sim::SplitPlan& plan)
{
    Count most = 0;
    for (std::size_t next = 1; next < plan.firstSplit.size(); ++next) {
        most = std::max<Count>(most, plan.firstSplit[next] - plan.firstSplit[next - 1]);
    }
    return most;
}

/// A plan of splits, and room for their results.
struct Splits {
    Splits(const sim::SplitPlan& plan, const sim::Case& shape)
        : count(std::ssize(plan.splits)),
          mostInSequence(mostSplitsInASequence(plan)),
          list(plan.splits),
          first(plan.firstSplit),
          maxima(count * shape.heads * 4),
          totals(maxima.size()),
          values(maxima.size() * shape.headSize)
    {
    }

    Count count;
    Count mostInSequence;
    Buffer list;
    Buffer first;
    Buffer maxima;
    Buffer totals;
    Buffer values;
};

class AttentionWorkload final : public CudaWorkload {
public:
    AttentionWorkload(Context& context, const sim::AttentionProblem& problem, Count copies)
        : CudaWorkload(context, problem.poolBytes(), copies),
          m_problem(&problem),
          m_attention{context.function(fmt::format("attention_{}_{}", sim::info(problem.shape.precision).key,
                                                   problem.shape.headSize)),
                      0, kAttentionWarps * kWarp,
                      Count{kAttentionWarps} * kHeadsPerBlock * (problem.shape.headSize + 4) * 4},
          m_merge(context.function("merge_splits")),
          m_tables(problem.tables),
          m_queries(problem.queries),
          m_output(std::ssize(problem.queries) * 4),
          m_splits(planSplits())
    {
        arena().fill(sim::kEmptySlotByte);
        const Buffer tokens(problem.appends);
        const Buffer keys(problem.keys);
        const Buffer values(problem.values);
        context.launch({context.function("append_tokens"), std::ssize(problem.appends), 2 * kWarp},
                       AppendArguments{cacheAt(0), tokens.as<std::int32_t>(), keys.as<std::uint16_t>(),
                                       values.as<std::uint16_t>()});
        context.finish();
        repeatFirstCopy();
    }

    std::vector<float> result(Count batch) override { return runInto(m_output, batch); }

    void tune(const Tuning& tuning) override
    {
        CudaWorkload::tune(tuning);
        m_splits = planSplits();
    }

private:
    [[nodiscard]] Count blocksPerSplit() const
    {
        const sim::Case& shape = m_problem->shape;
        return shape.kvHeads * sim::ceilDiv(shape.heads / shape.kvHeads, kHeadsPerBlock);
    }

    /// The shortest splits whose blocks all run at once, up to a length at which there are many waves anyway.
    [[nodiscard]] Splits planSplits() const
    {
        constexpr Count kRound = Count{kAttentionWarps} * 2 * kStrip;
        constexpr Count kLongest = 1024;
        const Count resident = context().residentBlocks(m_attention);
        Count tokens = tuning().splitTokens;
        if (tokens == 0) {
            tokens = kRound;
            while (tokens < kLongest && std::ssize(m_problem->plan(tokens).splits) * blocksPerSplit() > resident) {
                tokens += kRound;
            }
        }
        return {m_problem->plan(tokens), m_problem->shape};
    }

    [[nodiscard]] CacheArguments cacheAt(Count offset) const
    {
        const sim::Case& shape = m_problem->shape;
        return {.pool = arena().as<std::uint32_t>(offset),
                .format = formatOf(shape.precision),
                .kvHeads = static_cast<int>(shape.kvHeads),
                .headSize = static_cast<int>(shape.headSize),
                .stripsPerBlock = static_cast<int>(m_problem->blockTokens / kStrip),
                .scale = m_problem->scale};
    }

    /// Teams enough that each loads all its splits at once.
    [[nodiscard]] Launch mergeShape(Count batch) const
    {
        const sim::Case& shape = m_problem->shape;
        const Count teams = sim::ceilDiv(m_splits.mostInSequence, kSplitsInFlight);
        const Count threads = std::min<Count>(kMostMergeThreads, sim::roundUp(teams * shape.headSize / 4, kWarp));
        return {m_merge, batch * shape.heads, static_cast<int>(threads), threads * kMergeFloats * 4, tuning().overlaps};
    }

    void call(Count offset, Count batch) override
    {
        const sim::Case& shape = m_problem->shape;
        const PartialArguments partials{m_splits.maxima.as<float>(), m_splits.totals.as<float>(),
                                        m_splits.values.as<float>()};
        Launch attention = m_attention;
        attention.blocks = m_splits.count * blocksPerSplit();
        attention.overlaps = tuning().overlaps;
        context().launch(attention, AttentionArguments{.cache = cacheAt(offset),
                                                       .partials = partials,
                                                       .splits = m_splits.list.as<std::int32_t>(),
                                                       .tables = m_tables.as<std::int32_t>(),
                                                       .queries = m_queries.as<std::uint32_t>(),
                                                       .tableWidth = static_cast<int>(m_problem->tableWidth),
                                                       .heads = static_cast<int>(shape.heads),
                                                       .scoreScale = m_problem->scoreScale()});
        context().launch(mergeShape(batch), MergeArguments{.partials = partials,
                                                           .firstSplit = m_splits.first.as<std::int32_t>(),
                                                           .output = m_output.as<float>(),
                                                           .heads = static_cast<int>(shape.heads),
                                                           .headSize = static_cast<int>(shape.headSize),
                                                           .scale = m_problem->scale});
    }

    const sim::AttentionProblem* m_problem;
    Launch m_attention;
    CUfunction m_merge;
    Buffer m_tables;
    Buffer m_queries;
    Buffer m_output;
    Splits m_splits;
};

} // namespace

std::unique_ptr<CudaWorkload> makeWorkload(Context& context, const sim::AttentionProblem& problem, Count copies)
{
    return std::make_unique<AttentionWorkload>(context, problem, copies);
}

} // namespace cuda
