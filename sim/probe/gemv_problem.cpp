#include "sim/probe/gemv_problem.h"

#include "sim/probe/random.h"
#include "sim/probe/reference.h"

#include <array>
#include <cmath>

namespace sim {
namespace {

enum Stream { WeightStream = 1, ActivationStream };

/// About that of a trained transformer's matrices.
constexpr float kWeightDeviation = 0.02F;

void roundGroupToInt8(std::span<double> group)
{
    const auto largest =
        static_cast<float>(std::abs(std::ranges::max(group, {}, [](double x) { return std::abs(x); })));
    for (double& value : group) {
        value = largest == 0 ? 0 : roundToEven(static_cast<float>(value) * (127 / largest)) * double{largest / 127};
    }
}

/// Draws and stores one group of a row. Returns its weights before and after quantizing.
void drawGroup(GemvProblem& problem, Count row, Count group, std::span<double> original, std::span<double> stored)
{
    const Count first = row * problem.paddedCols() + group * kGroupSize;
    const Count filled = std::min(kGroupSize, problem.cols - group * kGroupSize);
    std::array<Half, kGroupSize> halves{};
    std::array<float, kGroupSize> weights{};
    for (Count at = 0; at < filled; ++at) {
        halves[at] = randomBell(WeightStream, first + at, kWeightDeviation);
    }
    std::ranges::transform(halves, weights.begin(), fromHalf);
    std::ranges::copy(weights, original.begin());
    if (!problem.quantized()) {
        std::ranges::copy(halves, problem.halves.begin() + first);
        std::ranges::copy(weights, stored.begin());
        return;
    }
    const auto codes = std::span(problem.codes).subspan(first, kGroupSize);
    const Half scale = quantizeGroup(weights, problem.bits(), codes);
    problem.scales[row * problem.groups + group] = scale;
    std::ranges::transform(codes, stored.begin(), [step = double{fromHalf(scale)}](int code) { return code * step; });
}

} // namespace

Bytes GemvProblem::bytesRead() const
{
    return real(ceilDiv(rows * cols * bits(), 8)) + real(std::ssize(scales)) * sizeof(Half);
}

std::vector<float> GemvProblem::withoutPadding(const std::vector<float>& output, Count batch, Count stride) const
{
    std::vector<float> results;
    for (Count item = 0; item < batch; ++item) {
        std::copy_n(output.begin() + item * stride, rows, std::back_inserter(results));
    }
    return results;
}

Half quantizeGroup(std::span<const float, kGroupSize> weights, int bits, std::span<std::int8_t> codes)
{
    // The codes run from -2^(bits-1) to one less above; the weight of the largest size gets the lowest.
    const auto lowest = static_cast<float>(-(1 << (bits - 1)));
    float least = 0;
    float most = 0;
#pragma omp simd reduction(min : least) reduction(max : most)
    for (Count at = 0; at < kGroupSize; ++at) {
        least = weights[at] < least ? weights[at] : least;
        most = weights[at] > most ? weights[at] : most;
    }
    const Half scale = toHalf((-least > most ? least : most) / lowest);
    const float inverse = fromHalf(scale) == 0 ? 0 : 1 / fromHalf(scale);
    const int lowestCode = static_cast<int>(lowest);
    std::ranges::transform(weights, codes.begin(), [=](float weight) {
        const int code = static_cast<int>(roundToEven(weight * inverse));
        return static_cast<std::int8_t>(std::clamp(code, lowestCode, -lowestCode - 1));
    });
    return scale;
}

GemvProblem makeGemvProblem(const Case& measured, bool roundActivations)
{
    GemvProblem problem{measured.precision, measured.rows, measured.cols, ceilDiv(measured.cols, kGroupSize)};
    const Count width = problem.paddedCols();
    if (problem.quantized()) {
        problem.codes.resize(problem.rows * width);
        problem.scales.resize(problem.rows * problem.groups);
    } else {
        problem.halves.resize(problem.rows * width);
    }

    problem.activations.resize(measured.batch * width);
    std::vector<double> inputs(problem.activations.size());
    for (Count at = 0; at < std::ssize(inputs); ++at) {
        problem.activations[at] = at % width < problem.cols ? randomBell(ActivationStream, at, 1) : Half{0};
        inputs[at] = fromHalf(problem.activations[at]);
    }
    if (roundActivations) {
        problem.note = "The CPU's INT8 and INT4 kernels round activations to 8 bits, and so does their reference.";
        for (Count first = 0; first < std::ssize(inputs); first += kGroupSize) {
            roundGroupToInt8(std::span(inputs).subspan(first, kGroupSize));
        }
    }

    problem.expected.resize(measured.batch * problem.rows);
    std::vector<double> unquantized(problem.rows);
#pragma omp parallel for schedule(dynamic, 16)
    for (Count row = 0; row < problem.rows; ++row) {
        std::array<double, kGroupSize> original{};
        std::array<double, kGroupSize> stored{};
        for (Count group = 0; group < problem.groups; ++group) {
            drawGroup(problem, row, group, original, stored);
            unquantized[row] += dot(original, &inputs[group * kGroupSize]);
            for (Count item = 0; item < measured.batch; ++item) {
                problem.expected[item * problem.rows + row] += dot(stored, &inputs[item * width + group * kGroupSize]);
            }
        }
    }
    if (problem.quantized()) {
        problem.quantizationError =
            relativeError(std::span<const double>(problem.expected).first(problem.rows), unquantized);
    }
    return problem;
}

} // namespace sim
