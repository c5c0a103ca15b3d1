#include "sim/measure/request.h"

#include "sim/error.h"
#include "sim/kv_cache.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sim {
namespace {

constexpr Count kMostSide = 1 << 20;

void require(bool covered, const std::string& what, const std::string& allowed)
{
    if (!covered) {
        throw InputError(fmt::format("The kernels do not cover {}. They take {}.", what, allowed));
    }
}

void checkGemv(const Case& each)
{
    using enum Precision;
    require(each.precision == Fp16 || each.precision == Int8 || each.precision == Int4,
            fmt::format("{} weights", info(each.precision).name), "FP16, INT8 or INT4");
    require(each.batch >= 1 && each.batch <= kMostGemvBatch, fmt::format("a GEMV batch of {}", each.batch),
            fmt::format("1 to {}", kMostGemvBatch));
    require(std::min(each.rows, each.cols) >= 1 && std::max(each.rows, each.cols) <= kMostSide,
            fmt::format("a {} matrix", describeShape(each)),
            fmt::format("1 to {} rows and columns", formatCount(kMostSide)));
}

void checkAttention(const Case& each)
{
    using enum Precision;
    require(each.precision == Fp16 || each.precision == Fp8 || each.precision == Int8,
            fmt::format("a KV cache in {}", info(each.precision).name), "FP16, FP8 or INT8");
    require(each.headSize >= 64 && each.headSize <= 256 && each.headSize % 16 == 0,
            fmt::format("a head size of {}", each.headSize), "multiples of 16 from 64 to 256");
    require(each.block % kStripTokens == 0, fmt::format("a block of {}", counted(each.block, "token")),
            fmt::format("multiples of {}, or off", kStripTokens));
    require(each.kvHeads >= 1 && each.heads % each.kvHeads == 0,
            fmt::format("{} heads over {} KV heads", each.heads, each.kvHeads), "equal groups of heads");
}

template <typename Value, typename Write>
std::string commaList(const std::vector<Value>& values, Write write)
{
    auto words = values | std::views::transform(write) | std::ranges::to<std::vector<std::string>>();
    return fmt::format("{}", fmt::join(words, ","));
}

} // namespace

const char* kernelKey(KernelKind kernel)
{
    return kernel == KernelKind::Gemv ? "gemv" : "paged-kv";
}

Bytes predictedBytes(const Case& measured)
{
    if (measured.kernel == KernelKind::Gemv) {
        // Unlike the lab's INT8, which has one scale a row, the kernels' has one a group.
        const double bits =
            measured.precision == Precision::Int8 ? withGroupScale(8) : info(measured.precision).weightBits;
        return real(measured.rows * measured.cols) * bits / 8;
    }
    const Scenario layer{.model = {.layers = 1, .kvHeads = measured.kvHeads, .headSize = measured.headSize},
                         .kv = measured.precision,
                         .seq = measured.seq,
                         .lengths = measured.lengths,
                         .block = measured.block};
    return kvBytesPerLayerToken(layer) * kvSlots(layer).reserved * real(measured.batch);
}

std::string describeShape(const Case& measured)
{
    if (measured.kernel == KernelKind::Gemv) {
        return fmt::format("{} × {}", formatCount(measured.rows), formatCount(measured.cols));
    }
    return fmt::format("{} over {} of size {}; {} of {}{}", counted(measured.heads, "head"),
                       counted(measured.kvHeads, "KV head"), measured.headSize, counted(measured.batch, "sequence"),
                       measured.lengths == Lengths::Mixed ? "up to " : "", counted(measured.seq, "token"));
}

std::vector<Case> Request::cases() const
{
    std::vector<Case> all;
    Case each = shape;
    for (const Precision precision : precisions) {
        each.precision = precision;
        for (const Count block : blocks) {
            each.block = block;
            for (const Count batch : batches) {
                each.batch = batch;
                all.push_back(each);
            }
        }
    }
    return all;
}

void checkCovered(const Request& request)
{
    const std::size_t count = request.precisions.size() * request.blocks.size() * request.batches.size();
    require(count >= 1 && count <= kMostCases, fmt::format("{} cases in one run", count),
            fmt::format("1 to {}", kMostCases));
    std::ranges::for_each(request.cases(), request.shape.kernel == KernelKind::Gemv ? checkGemv : checkAttention);
}

std::vector<std::string> probeArguments(const Request& request)
{
    const Case& shape = request.shape;
    std::vector<std::string> arguments{kernelKey(shape.kernel)};
    const auto add = [&](const char* flag, const auto& value) {
        arguments.push_back(fmt::format("--{}={}", flag, value));
    };
    const std::string precisions = commaList(request.precisions, [](Precision p) { return std::string(info(p).key); });
    if (shape.kernel == KernelKind::Gemv) {
        add("weights", precisions);
        add("rows", shape.rows);
        add("cols", shape.cols);
    } else {
        add("kv", precisions);
        add("heads", shape.heads);
        add("kv-heads", shape.kvHeads);
        add("head-size", shape.headSize);
        add("seq", shape.seq);
        add("lengths", shape.lengths == Lengths::Mixed ? "mixed" : "full");
        add("block", commaList(request.blocks, [](Count b) { return b == kNoPaging ? "off" : std::to_string(b); }));
    }
    add("batch", commaList(request.batches, [](Count batch) { return std::to_string(batch); }));
    add("threads", request.threads);
    add("gpu-index", request.gpuIndex);
    add("most-mib", request.mostMib);
    return arguments;
}

} // namespace sim
