#include "sim/precision.h"

#include "sim/error.h"
#include "sim/text.h"

#include <algorithm>
#include <array>

namespace sim {
namespace {

constexpr std::string_view kFormats = "https://nvidia.github.io/TensorRT-LLM/reference/precision.html";
constexpr std::string_view kRecipes = "https://nvidia.github.io/TensorRT-LLM/1.3.0rc27/features/quantization.html";
constexpr std::string_view kMethods =
    "https://github.com/NVIDIA/Model-Optimizer/blob/a2fbac7bad8a/docs/source/guides/_choosing_quant_methods.rst";
constexpr std::string_view kCalibration =
    "https://github.com/NVIDIA/Model-Optimizer/blob/a2fbac7bad8a/examples/hf_ptq/README.md";
constexpr std::string_view kPerplexity = "https://github.com/pytorch/ao/blob/main/torchao/quantization/README.md";
constexpr std::string_view kFp8Cache = "https://docs.vllm.ai/en/latest/features/quantization/quantized_kvcache/";
constexpr std::string_view kInt8Cache =
    "https://github.com/NVIDIA/TensorRT-LLM/blob/0ab9d17a59c2/docs/source/gpt_attention.md";

constexpr Quality kWide{"FP32 doubles the bytes, and cannot add detail that a 16-bit checkpoint lacks.", kFormats};
constexpr Quality kBaseline{"FP16 and BF16 are the same size. They are the quality baseline, with no calibration.",
                            kFormats};
constexpr Quality kUnlistedCache{"TensorRT-LLM 1.3 lists no such cache, so this size is arithmetic only. Test the "
                                 "accuracy of any 4-bit cache.",
                                 kRecipes};

constexpr std::array kPrecisions{
    PrecisionInfo{Precision::Fp32, "fp32", "FP32", "W32A32", 32, 32, kWide, kWide},
    PrecisionInfo{Precision::Fp16, "fp16", "FP16", "W16A16", 16, 16, kBaseline, kBaseline},
    PrecisionInfo{Precision::Bf16, "bf16", "BF16", "W16A16", 16, 16, kBaseline, kBaseline},
    PrecisionInfo{Precision::Fp8, "fp8", "FP8", "W8A8", 8, 8,
                  Quality{"FP8 rounds weights and activations. NVIDIA rates the accuracy loss very low, after minutes "
                          "of calibration.",
                          kMethods},
                  Quality{"An FP8 cache rounds every key and value. It runs uncalibrated, but vLLM recommends "
                          "calibrating its scales.",
                          kFp8Cache}},
    PrecisionInfo{Precision::Int8, "int8", "INT8", "W8A16", 8, 8,
                  Quality{"Weight-only INT8 is FP8's size but computes in 16 bits. With no calibration, it took "
                          "Llama-3.1-8B's perplexity from 7.33 to 7.35.",
                          kPerplexity},
                  Quality{"An INT8 cache is FP8's size. It rounds every key and value by one scale for each tensor, "
                          "which must be calibrated.",
                          kInt8Cache}},
    PrecisionInfo{Precision::Int4, "int4", "INT4", "W4A16", withGroupScale(4), 4,
                  Quality{"Weight-only INT4 computes in 16 bits. NVIDIA rates the accuracy loss low with AWQ, after "
                          "tens of minutes of calibration.",
                          kMethods},
                  kUnlistedCache},
    PrecisionInfo{
        Precision::Nvfp4, "nvfp4", "NVFP4", "W4A4", 4.5, 4.5,
        Quality{"NVFP4 rounds weights and activations, and is calibrated. For accuracy, NVIDIA advises "
                "leaving attention unquantized.",
                kCalibration},
        Quality{"An NVFP4 cache needs an offline quantization pass, and its accuracy must be tested.", kRecipes}},
    PrecisionInfo{
        Precision::Mxfp4, "mxfp4", "MXFP4", "W4A4", 4.25, 4.25,
        Quality{"gpt-oss ships in MXFP4. Converting another model costs accuracy, most in small models.", kCalibration},
        kUnlistedCache},
};

} // namespace

const PrecisionInfo& info(Precision precision)
{
    return *std::ranges::find(kPrecisions, precision, &PrecisionInfo::precision);
}

Precision parsePrecision(std::string_view text)
{
    std::vector<std::string> keys;
    for (const PrecisionInfo& each : kPrecisions) {
        if (sameIgnoringCase(each.key, text)) {
            return each.precision;
        }
        keys.emplace_back(each.key);
    }
    throw InputError(inQuotes(text) + " is not one of " + listed(keys));
}

} // namespace sim
