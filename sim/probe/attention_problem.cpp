#include "sim/probe/attention_problem.h"

#include "sim/probe/block_allocator.h"
#include "sim/probe/random.h"
#include "sim/probe/reference.h"

#include <cmath>

namespace sim {
namespace {

enum Stream { KeyStream = 3, ValueStream, QueryStream, TokenStream, LengthStream };

constexpr Count kSources = 509;

std::vector<Half> draw(Stream stream, Count count)
{
    std::vector<Half> values(count);
    for (Count at = 0; at < count; ++at) {
        values[at] = randomBell(stream, at, 1);
    }
    return values;
}

Count sourceOf(Count sequence, Count position)
{
    return static_cast<Count>(randomBits(TokenStream, sequence << 24 | position) % kSources);
}

/// Mixed lengths are one draw from each equal band up to `seq`, mirrored so that their mean is the simulator's.
std::vector<std::int32_t> drawLengths(const Case& shape)
{
    std::vector<std::int32_t> lengths(shape.batch, static_cast<std::int32_t>(shape.seq));
    for (Count low = 0, high = shape.batch - 1; shape.lengths == Lengths::Mixed && low <= high; ++low, --high) {
        const auto jitter = static_cast<Count>(randomBits(LengthStream, low) % shape.seq);
        const Count length = low == high ? (shape.seq + 1) / 2 : (low * shape.seq + jitter) / shape.batch + 1;
        lengths[low] = static_cast<std::int32_t>(length);
        lengths[high] = static_cast<std::int32_t>(shape.seq + 1 - length);
    }
    return lengths;
}

void placeTokens(AttentionProblem& problem)
{
    const Case& shape = problem.shape;
    const bool paged = shape.block != kNoPaging;
    problem.blockTokens = paged ? shape.block : roundUp(shape.seq, kStripTokens);
    for (const Count length : problem.lengths) {
        problem.blocks += ceilDiv(length, problem.blockTokens);
    }
    problem.tableWidth = paged ? ceilDiv(shape.seq, shape.block) : 0;
    problem.tables.resize(shape.batch * problem.tableWidth);

    BlockAllocator allocator(problem.blocks, problem.blockTokens, shape.batch);
    for (Count sequence = 0; sequence < shape.batch; ++sequence) {
        for (Count position = 0; position < problem.lengths[sequence]; ++position) {
            const Count slot = paged ? allocator.append(sequence) : sequence * problem.blockTokens + position;
            problem.appends.push_back(
                {static_cast<std::int32_t>(sourceOf(sequence, position)), static_cast<std::int32_t>(slot)});
        }
        std::ranges::copy(allocator.table(sequence), problem.tables.begin() + sequence * problem.tableWidth);
    }
}

/// The numbers that a cache of this precision stands for.
std::vector<double> asStored(const std::vector<Half>& halves, Precision precision, float scale)
{
    std::vector<double> values(halves.size());
    std::ranges::transform(halves, values.begin(), [=](Half half) -> double {
        if (precision == Precision::Fp16) {
            return fromHalf(half);
        }
        const float scaled = fromHalf(half) * (1 / scale);
        return double{scale} *
               (precision == Precision::Fp8 ? fromFp8(toFp8(scaled)) : std::clamp(roundToEven(scaled), -127.F, 127.F));
    });
    return values;
}

std::vector<double> attend(const AttentionProblem& problem, Precision precision)
{
    const Case& shape = problem.shape;
    const Count size = shape.headSize;
    const std::vector<double> keys = asStored(problem.keys, precision, problem.scale);
    const std::vector<double> values = asStored(problem.values, precision, problem.scale);
    const std::vector<double> queries = asStored(problem.queries, Precision::Fp16, 1);
    std::vector<double> output(queries.size());
#pragma omp parallel for schedule(dynamic)
    for (Count sequence = 0; sequence < shape.batch; ++sequence) {
        std::vector<double> occurrences(kSources);
        for (Count position = 0; position < problem.lengths[sequence]; ++position) {
            ++occurrences[sourceOf(sequence, position)];
        }
        for (Count head = 0; head < shape.heads; ++head) {
            const Count first = (sequence * shape.heads + head) * size;
            const auto result = std::span(output).subspan(first, size);
            double total = 0;
            for (Count source = 0; source < kSources; ++source) {
                if (occurrences[source] == 0) {
                    continue;
                }
                const Count row = (source * shape.kvHeads + head / (shape.heads / shape.kvHeads)) * size;
                const double score = dot(std::span(queries).subspan(first, size), &keys[row]) / std::sqrt(real(size));
                const double weight = occurrences[source] * std::exp(score);
                total += weight;
                for (Count at = 0; at < size; ++at) {
                    result[at] += weight * values[row + at];
                }
            }
            std::ranges::for_each(result, [=](double& value) { value /= total; });
        }
    }
    return output;
}

} // namespace

Bytes AttentionProblem::bytesRead() const
{
    return real(std::ssize(appends) * tokenBytes()) + (tables.empty() ? 0 : real(blocks) * sizeof(std::int32_t));
}

float AttentionProblem::scoreScale() const
{
    return scale / std::sqrt(static_cast<float>(shape.headSize));
}

SplitPlan AttentionProblem::plan(Count tokens) const
{
    SplitPlan result{.firstSplit = {0}};
    for (std::int32_t sequence = 0; sequence < std::ssize(lengths); ++sequence) {
        const std::int32_t length = lengths[sequence];
        const auto step =
            static_cast<std::int32_t>(roundUp(ceilDiv(length, ceilDiv(length, tokens)), 2 * kStripTokens));
        for (std::int32_t first = 0; first < length; first += step) {
            result.splits.push_back({sequence, first, std::min(first + step, length)});
        }
        result.firstSplit.push_back(static_cast<std::int32_t>(result.splits.size()));
    }
    return result;
}

AttentionProblem makeAttentionProblem(const Case& measured)
{
    AttentionProblem problem{.shape = measured, .lengths = drawLengths(measured)};
    placeTokens(problem);
    problem.keys = draw(KeyStream, kSources * measured.kvHeads * measured.headSize);
    problem.values = draw(ValueStream, kSources * measured.kvHeads * measured.headSize);
    problem.queries = draw(QueryStream, measured.batch * measured.heads * measured.headSize);
    if (measured.precision != Precision::Fp16) {
        // One scale for the whole cache, calibrated to its largest value.
        problem.scale = kBellReach / (measured.precision == Precision::Fp8 ? kLargestFp8 : 127);
    }
    problem.expected = attend(problem, measured.precision);
    if (measured.precision != Precision::Fp16) {
        problem.quantizationError =
            relativeError(std::span<const double>(problem.expected), attend(problem, Precision::Fp16));
    }
    return problem;
}

} // namespace sim
