#include "sim/cpu/cpu_workload.h"
#include "sim/cpu/gemv_kernel.h"

#include <cmath>
#include <cstring>

namespace sim::cpu {
namespace {

Count tileBytes(const GemvProblem& problem)
{
    return kTileRows * problem.paddedCols() * problem.bits() / 8;
}

Count scalesOffset(const GemvProblem& problem)
{
    return ceilDiv(problem.rows, kTileRows) * tileBytes(problem);
}

Count packedSize(const GemvProblem& problem)
{
    return scalesOffset(problem) + (problem.quantized() ? roundUp(problem.rows, kTileRows) * problem.groups * 2 : 0);
}

void packRow(const GemvProblem& problem, Count row, std::uint8_t* packed)
{
    const Count cols = problem.paddedCols();
    const Count lane = row % kTileRows;
    std::uint8_t* tile = packed + row / kTileRows * tileBytes(problem);
    if (!problem.quantized()) {
        const Half* halves = &problem.halves[row * cols];
        for (Count col = 0; col < cols; ++col) {
            std::memcpy(tile + (col * kTileRows + lane) * 2, halves + col, 2);
        }
        return;
    }
    const std::int8_t* codes = &problem.codes[row * cols];
    const int bits = problem.bits();
    for (Count line = 0; line < cols * bits / 32; ++line) {
        for (Count at = 0; at < 4; ++at) {
            const std::int8_t* code = codes + line * (32 / bits) + at;
            tile[line * kLineBytes + lane * 4 + at] =
                static_cast<std::uint8_t>(bits == 8 ? code[0] + 128 : (code[0] + 8) | (code[4] + 8) << 4);
        }
    }
    std::uint8_t* scales = packed + scalesOffset(problem) + (row - lane) * problem.groups * 2;
    for (Count group = 0; group < problem.groups; ++group) {
        std::memcpy(scales + (group * kTileRows + lane) * 2, &problem.scales[row * problem.groups + group], 2);
    }
}

void pack(const GemvProblem& problem, std::uint8_t* packed)
{
#pragma omp parallel for schedule(dynamic, kTileRows)
    for (Count row = 0; row < problem.rows; ++row) {
        packRow(problem, row, packed);
    }
}

class GemvWorkload final : public CpuWorkload {
public:
    GemvWorkload(const GemvProblem& problem, Count copies, int threads)
        : CpuWorkload(packedSize(problem), copies, threads, [&](std::uint8_t* copy) { pack(problem, copy); }),
          m_problem(&problem),
          m_tiles(ceilDiv(problem.rows, kTileRows)),
          m_floats(problem.activations.size()),
          m_codes(m_floats.size()),
          m_scales(m_floats.size() / kGroupSize),
          m_sums(m_scales.size()),
          m_output(kMostGemvBatch * m_tiles * kTileRows)
    {
    }

    std::vector<float> result(Count batch) override
    {
        std::ranges::fill(m_output, NAN);
        call(lastCopy(), batch);
        return m_problem->withoutPadding(m_output, batch, m_tiles * kTileRows);
    }

private:
    void call(std::uint8_t* copy, Count batch) override
    {
        const GemvCall gemv{.bits = m_problem->bits(),
                            .groups = m_problem->groups,
                            .batch = batch,
                            .weights = copy,
                            .scales = reinterpret_cast<const Half*>(copy + scalesOffset(*m_problem)),
                            .activations = m_problem->activations.data(),
                            .prepared = {m_floats.data(), m_codes.data(), m_scales.data(), m_sums.data()},
                            .output = m_output.data(),
                            .outputStride = m_tiles * kTileRows};
        // Long runs keep the prefetches useful; several for each thread even out slow cores.
        const Count parts = threads();
        const Count runs = std::clamp(m_tiles * tileBytes(*m_problem) / (1 << 20) / parts, Count{1}, Count{16}) * parts;
#pragma omp parallel num_threads(threads())
        {
#pragma omp for schedule(static)
            for (Count part = 0; part < parts; ++part) {
                prepareActivations(gemv, gemv.groups * part / parts, gemv.groups * (part + 1) / parts);
            }
#pragma omp for schedule(dynamic) nowait
            for (Count run = 0; run < runs; ++run) {
                multiplyTiles(gemv, m_tiles * run / runs, m_tiles * (run + 1) / runs);
            }
        }
    }

    const GemvProblem* m_problem;
    Count m_tiles;
    std::vector<float> m_floats;
    std::vector<std::int8_t> m_codes;
    std::vector<float> m_scales;
    std::vector<std::int32_t> m_sums;
    std::vector<float> m_output;
};

} // namespace

std::unique_ptr<KernelWorkload> makeWorkload(const GemvProblem& problem, Count copies, int threads)
{
    return std::make_unique<GemvWorkload>(problem, copies, threads);
}

} // namespace sim::cpu
