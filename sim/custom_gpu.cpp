#include "sim/custom_gpu.h"

#include <fmt/format.h>

namespace sim {

Gpu customGpu(const FormValues& values)
{
    constexpr double kMost = 1e6;
    constexpr double kLeastRate = 0.01;
    const Form form(kCustomGpuFields, values);
    const auto optionalFlops = [&](const char* key) {
        return form.decimal(key, 0, kMost) == 0 ? 0 : form.decimal(key, kLeastRate, kMost) * 1e12;
    };
    return {.id = std::string(kCustomGpuId),
            .name = form.text("name"),
            .memory = form.decimal("memory_gib", 1, kMost) * kGib,
            .bandwidth = form.decimal("bandwidth_gb_s", kLeastRate, kMost) * 1e9,
            .link = form.decimal("link_gb_s", kLeastRate, kMost) * 1e9,
            .fp16Flops = form.decimal("fp16_tflops", kLeastRate, kMost) * 1e12,
            .fp8Flops = optionalFlops("fp8_tflops"),
            .fp4Flops = optionalFlops("fp4_tflops"),
            .computeCapability = form.decimal("compute_capability", 1, 100)};
}

FormValues formValues(const Gpu& gpu)
{
    // Fifteen digits undo the rounding of the change of unit.
    const auto written = [](double value) { return fmt::format("{:.15g}", value); };
    return {{"name", gpu.name},
            {"memory_gib", written(gpu.memory / kGib)},
            {"bandwidth_gb_s", written(gpu.bandwidth / 1e9)},
            {"fp16_tflops", written(gpu.fp16Flops / 1e12)},
            {"fp8_tflops", written(gpu.fp8Flops / 1e12)},
            {"fp4_tflops", written(gpu.fp4Flops / 1e12)},
            {"link_gb_s", written(gpu.link / 1e9)},
            {"compute_capability", written(gpu.computeCapability)}};
}

} // namespace sim
