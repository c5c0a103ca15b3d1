#include "sim/measure/local_gpu.h"

#include "sim/json_fields.h"
#include "sim/measure/report.h"
#include "sim/memory.h"

#include <nlohmann/json.hpp>

namespace sim {
namespace {

constexpr double kPcie4BytesPerSecond = 32e9;

/// Dense FP16 with FP32 sums, for one multiprocessor and clock.
double flopsPerClock(const LocalGpu& gpu)
{
    if (gpu.computeCapability < 7 || gpu.name.contains("GTX")) {
        return 256; // No tensor cores.
    }
    if (gpu.computeCapability == 8) {
        return 2048;
    }
    if (gpu.computeCapability >= 9 && gpu.computeCapability < 11) {
        return gpu.computeCapability < 10 ? 4096 : 8192;
    }
    return gpu.name.contains("GeForce") ? 512 : 1024;
}

} // namespace

Gpu simulatedGpu(const LocalGpu& local)
{
    const double flops = flopsPerClock(local) * real(local.multiprocessors) * local.clockHz;
    return {.id = std::string(kThisMachine),
            .name = local.name,
            .memory = local.memory + kDriverShare,
            .bandwidth = local.bandwidth,
            .link = kPcie4BytesPerSecond,
            .fp16Flops = flops,
            .fp8Flops = local.computeCapability >= 8.9 ? 2 * flops : 0,
            .fp4Flops = local.computeCapability >= 10 ? 4 * flops : 0,
            .computeCapability = local.computeCapability};
}

nlohmann::ordered_json toJson(const std::vector<LocalGpu>& gpus)
{
    auto list = nlohmann::ordered_json::array();
    for (const LocalGpu& gpu : gpus) {
        list.push_back({{"index", gpu.index},
                        {"name", gpu.name},
                        {"memory_bytes", wholeNumber(gpu.memory)},
                        {"bandwidth_gb_per_s", gpu.bandwidth / 1e9},
                        {"compute_capability", gpu.computeCapability},
                        {"multiprocessors", gpu.multiprocessors},
                        {"clock_hz", gpu.clockHz}});
    }
    return {{"gpus", list}};
}

std::vector<LocalGpu> parseLocalGpus(std::string_view text)
{
    constexpr Count kMost = 1 << 16;
    const nlohmann::json json = parseJson(text);
    std::vector<LocalGpu> gpus;
    for (const JsonFields& gpu : JsonFields(json).objects("gpus")) {
        gpus.push_back({.index = gpu.number("index", 0, kMost).value_or(0),
                        .name = gpu.text("name"),
                        .memory = gpu.decimal("memory_bytes", 1, 1e15),
                        .bandwidth = gpu.decimal("bandwidth_gb_per_s", 0, 1e6) * 1e9,
                        .computeCapability = gpu.decimal("compute_capability", 1, 100),
                        .multiprocessors = gpu.size("multiprocessors", kMost),
                        .clockHz = gpu.decimal("clock_hz", 0, 1e11)});
    }
    return gpus;
}

} // namespace sim
