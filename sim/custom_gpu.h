#pragma once

#include "sim/form.h"
#include "sim/gpu.h"

#include <array>

namespace sim {

/// The `Gpu::id` of every GPU made in the form.
inline constexpr std::string_view kCustomGpuId = "custom";

/// Memory is as nvidia-smi lists it, and arithmetic is without sparsity. The initial values are near an A100's.
inline constexpr std::array kCustomGpuFields{
    FormField{"name", "Name", "Custom GPU"},
    FormField{"memory_gib", "Memory, GiB", "80"},
    FormField{"bandwidth_gb_s", "Memory bandwidth, GB/s", "2039"},
    FormField{"fp16_tflops", "FP16 TFLOP/s", "312"},
    FormField{"fp8_tflops", "FP8 TFLOP/s (0 for none)", "0"},
    FormField{"fp4_tflops", "FP4 TFLOP/s (0 for none)", "0"},
    FormField{"link_gb_s", "Link, GB/s one way", "300"},
    FormField{"compute_capability", "Compute capability", "8.0"},
};

/// Throws an InputError that names the field.
Gpu customGpu(const FormValues& values);

/// The values from which `customGpu` gives the same figures, to fill the form or to save.
FormValues formValues(const Gpu& gpu);

} // namespace sim
