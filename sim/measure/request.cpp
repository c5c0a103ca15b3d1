#include "sim/measure/request.h"

#include "sim/measure/operation.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sim {
namespace {

void checkCase(const Case& each)
{
    const Operation& operation = *each.kernel;
    const auto name = [](Precision precision) { return std::string(info(precision).name); };
    requireCovered(std::ranges::contains(operation.precisions, each.precision),
                   operation.readsCache ? "a KV cache in " + name(each.precision) : name(each.precision) + " weights",
                   listed(operation.precisions | std::views::transform(name) | std::ranges::to<std::vector>()));
    operation.check(each);
}

template <typename Value, typename Write>
std::string commaList(const std::vector<Value>& values, Write write)
{
    auto words = values | std::views::transform(write) | std::ranges::to<std::vector<std::string>>();
    return fmt::format("{}", fmt::join(words, ","));
}

} // namespace

Bytes predictedBytes(const Case& measured)
{
    return measured.kernel->predictedBytes(measured);
}

std::string describeShape(const Case& measured)
{
    return measured.kernel->describe(measured);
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
    requireCovered(count >= 1 && count <= kMostCases, fmt::format("{} cases in one run", count),
                   fmt::format("1 to {}", kMostCases));
    std::ranges::for_each(request.cases(), checkCase);
}

std::vector<std::string> probeArguments(const Request& request)
{
    const Case& shape = request.shape;
    std::vector<std::string> arguments{shape.kernel->key};
    const auto add = [&](const char* flag, const auto& value) {
        arguments.push_back(fmt::format("--{}={}", flag, value));
    };
    add(shape.kernel->precisionKey(),
        commaList(request.precisions, [](Precision p) { return std::string(info(p).key); }));
    for (const Dimension& each : shape.kernel->dimensions) {
        arguments.push_back(fmt::format("{}={}", each.flag(), shape.*each.member));
    }
    if (shape.kernel->readsCache) {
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
