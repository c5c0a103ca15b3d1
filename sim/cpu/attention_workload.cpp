#include "sim/cpu/attention_kernel.h"
#include "sim/cpu/cpu_workload.h"

#include <omp.h>

#include <cmath>
#include <cstring>

namespace sim::cpu {
namespace {

/// Several splits for each thread, each long enough to pay for its merge and short enough for its scores to stay
/// cached.
Count splitTokens(const AttentionProblem& problem, int threads)
{
    return std::clamp<Count>(std::ssize(problem.appends) / (4 * threads), 64, 512);
}

CacheView viewOf(const AttentionProblem& problem, std::uint8_t* pool)
{
    const Case& shape = problem.shape;
    return {.pool = pool,
            .precision = shape.precision,
            .kvHeads = shape.kvHeads,
            .headSize = shape.headSize,
            .stripsPerBlock = problem.blockTokens / kStripTokens,
            .stripBytes = kStripTokens * shape.headSize * problem.elementBytes(),
            .scale = problem.scale};
}

void fill(const AttentionProblem& problem, std::uint8_t* pool)
{
    std::memset(pool, kEmptySlotByte, problem.poolBytes());
    const CacheView cache = viewOf(problem, pool);
    const Count row = cache.kvHeads * cache.headSize;
#pragma omp parallel for
    for (const Append& token : problem.appends) {
        appendToken(cache, token.slot, &problem.keys[token.source * row], &problem.values[token.source * row]);
    }
}

class AttentionWorkload final : public CpuWorkload {
public:
    AttentionWorkload(const AttentionProblem& problem, Count copies, int threads)
        : CpuWorkload(problem.poolBytes(), copies, threads, [&](std::uint8_t* pool) { fill(problem, pool); }),
          m_problem(&problem),
          m_plan(problem.plan(splitTokens(problem, threads))),
          m_maxima(m_plan.splits.size() * problem.shape.heads),
          m_totals(m_maxima.size()),
          m_values(m_maxima.size() * problem.shape.headSize),
          m_output(problem.queries.size()),
          m_scratch(threads)
    {
    }

    std::vector<float> result(Count batch) override
    {
        std::ranges::fill(m_output, NAN);
        call(lastCopy(), batch);
        return m_output;
    }

private:
    void call(std::uint8_t* copy, Count batch) override
    {
        const CacheView cache = viewOf(*m_problem, copy);
        const Count heads = m_problem->shape.heads;
#pragma omp parallel num_threads(threads())
        {
#pragma omp for schedule(dynamic)
            for (Count at = 0; at < std::ssize(m_plan.splits); ++at) {
                attend(cache, task(at));
            }
#pragma omp for schedule(static) nowait
            for (Count at = 0; at < batch * heads; ++at) {
                merge(at / heads, at % heads);
            }
        }
    }

    AttentionTask task(Count index)
    {
        const Case& shape = m_problem->shape;
        const Split split = m_plan.splits[index];
        const Count partial = index * shape.heads;
        return {.split = split,
                .heads = shape.heads,
                .table =
                    m_problem->tables.empty() ? nullptr : &m_problem->tables[split.sequence * m_problem->tableWidth],
                .queries = &m_problem->queries[split.sequence * shape.heads * shape.headSize],
                .scoreScale = m_problem->scoreScale(),
                .result = {&m_maxima[partial], &m_totals[partial], &m_values[partial * shape.headSize]},
                .scratch = &m_scratch[omp_get_thread_num()]};
    }

    void merge(Count sequence, Count head)
    {
        const Count heads = m_problem->shape.heads;
        const Count size = m_problem->shape.headSize;
        const Count first = m_plan.firstSplit[sequence] * heads + head;
        const Count end = m_plan.firstSplit[sequence + 1] * heads;
        float maximum = m_maxima[first];
        for (Count partial = first; partial < end; partial += heads) {
            maximum = std::max(maximum, m_maxima[partial]);
        }
        const auto output = std::span(m_output).subspan((sequence * heads + head) * size, size);
        std::ranges::fill(output, 0.F);
        float total = 0;
        for (Count partial = first; partial < end; partial += heads) {
            const float weight = std::exp(m_maxima[partial] - maximum);
            total += weight * m_totals[partial];
            for (Count at = 0; at < size; ++at) {
                output[at] += weight * m_values[partial * size + at];
            }
        }
        std::ranges::for_each(output, [factor = m_problem->scale / total](float& value) { value *= factor; });
    }

    const AttentionProblem* m_problem;
    SplitPlan m_plan;
    std::vector<float> m_maxima; ///< [split][head]
    std::vector<float> m_totals;
    std::vector<float> m_values;
    std::vector<float> m_output;
    std::vector<Scratch> m_scratch; ///< [thread]
};

} // namespace

std::unique_ptr<KernelWorkload> makeWorkload(const AttentionProblem& problem, Count copies, int threads)
{
    return std::make_unique<AttentionWorkload>(problem, copies, threads);
}

} // namespace sim::cpu
