#include "sim/measure/operation.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

constexpr Count kMostSide = 1 << 20;
constexpr std::array kCovered{Precision::Fp16, Precision::Int8, Precision::Int4};
constexpr std::array kDimensions{
    Dimension{"rows", &Case::rows, "rows", "Outputs", 14'336, kMostSize, "the model's MLP width"},
    Dimension{"cols", &Case::cols, "columns", "Inputs", 4096, kMostSize, "the model's hidden size"},
};

Plan plan(const Scenario& scenario)
{
    const Model& model = scenario.model;
    Case shape{.rows = model.mlpWidth / scenario.tp, .cols = model.hidden};
    const char* matrix = "MLP up-projection";
    if (model.experts.layers > 0) {
        shape.rows = model.experts.width / scenario.tp;
        shape.cols = model.experts.latentSize > 0 ? model.experts.latentSize : model.hidden;
        matrix = "expert's up-projection";
    } else if (model.denseLayers() == 0) {
        shape.rows = model.heads / scenario.tp * model.headSize;
        matrix = "query projection";
    }
    return {{.shape = shape, .precisions = {scenario.weights}, .batches = {scenario.batch}},
            fmt::format("One {} of {}", matrix, model.name)};
}

std::string describe(const Case& each)
{
    return fmt::format("{} × {}", formatCount(each.rows), formatCount(each.cols));
}

void check(const Case& each)
{
    requireCovered(each.batch >= 1 && each.batch <= kMostGemvBatch, fmt::format("a GEMV batch of {}", each.batch),
                   fmt::format("1 to {}", kMostGemvBatch));
    requireCovered(std::min(each.rows, each.cols) >= 1 && std::max(each.rows, each.cols) <= kMostSide,
                   fmt::format("a {} matrix", describe(each)),
                   fmt::format("1 to {} rows and columns", formatCount(kMostSide)));
}

Bytes matrixBytes(const Case& each)
{
    // Unlike the lab's INT8, which has one scale a row, the kernels' has one a group.
    const double bits = each.precision == Precision::Int8 ? withGroupScale(8) : info(each.precision).weightBits;
    return real(each.rows * each.cols) * bits / 8;
}

bool fits(Case each, Bytes room)
{
    each.cols = roundUp(each.cols, kGroupSize);
    return matrixBytes(each) <= room;
}

bool shrink(Request& request)
{
    return reduce(request.shape.rows, 16);
}

} // namespace

constinit const Operation kGemv{
    .key = "gemv",
    .help = "One weight-only matrix-vector product",
    .precisions = kCovered,
    .dimensions = kDimensions,
    .plan = plan,
    .check = check,
    .predictedBytes = matrixBytes,
    .describe = describe,
    .label = describe,
    .fits = fits,
    .shrink = shrink,
};

} // namespace sim
