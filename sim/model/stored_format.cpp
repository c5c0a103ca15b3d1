#include "sim/model/stored_format.h"

#include "sim/text.h"

#include <fmt/format.h>

namespace sim {
namespace {

constexpr Count kMostGroupSize = 1 << 20;

StoredFormat usual(Precision precision)
{
    return {precision, info(precision).weightBits};
}

/// A `groupSize` under 1 means one scale for each row, which is too few to count.
StoredFormat integers(const JsonFields& config, const char* bitsKey, bool zeroPoints)
{
    const Count bits = config.size(bitsKey, 32);
    if (bits != 4 && bits != 8) {
        config.fail(bitsKey, fmt::format("is {}; Headroom sizes 4-bit and 8-bit weights", bits));
    }
    const Count groupSize =
        config.has("group_size") ? config.number("group_size", -1, kMostGroupSize).value_or(0) : kGroupSize;
    StoredFormat format{bits == 4 ? Precision::Int4 : Precision::Int8, real(bits)};
    if (groupSize > 0) {
        format.bits = withGroupScale(real(bits), groupSize) + (zeroPoints ? real(bits) / real(groupSize) : 0);
    }
    return format;
}

StoredFormat compressedTensors(const JsonFields& quantization)
{
    const auto groups = quantization.object("config_groups");
    const auto group = groups && !groups->has("group_1") ? groups->object("group_0") : std::nullopt;
    const auto weights = group ? group->object("weights") : std::nullopt;
    if (!weights) {
        quantization.fail("config_groups", "must describe the weights in a single group, \"group_0\"");
    }
    if (weights->text("type") != "float") {
        return integers(*weights, "num_bits", !weights->flag("symmetric", true));
    }
    if (weights->size("num_bits", 8) == 8) {
        return usual(Precision::Fp8);
    }
    return usual(weights->size("group_size", kMostGroupSize) == 16 ? Precision::Nvfp4 : Precision::Mxfp4);
}

} // namespace

StoredFormat readStoredFormat(const JsonFields& quantization)
{
    const std::string method = quantization.text("quant_method");
    if (sameIgnoringCase(method, "awq")) {
        return integers(quantization, "bits", quantization.flag("zero_point", true));
    }
    if (sameIgnoringCase(method, "gptq")) {
        return integers(quantization, "bits", !quantization.flag("sym", true));
    }
    if (method == "mxfp4") {
        return {Precision::Mxfp4, info(Precision::Mxfp4).weightBits, Quantized::ExpertsOnly};
    }
    if (method == "compressed-tensors") {
        return compressedTensors(quantization);
    }
    if (method == "fp8" || method == "fbgemm_fp8" || quantization.text("quant_algo") == "FP8") {
        return usual(Precision::Fp8);
    }
    if (quantization.text("quant_algo") == "NVFP4") {
        return usual(Precision::Nvfp4);
    }
    if (quantization.flag("load_in_8bit")) {
        return usual(Precision::Int8);
    }
    if (quantization.flag("load_in_4bit")) {
        // The QLoRA paper's figures, with and without quantized scales.
        return {Precision::Int4, quantization.flag("bnb_4bit_use_double_quant") ? 4.127 : 4.5};
    }
    quantization.fail("quant_method",
                      fmt::format("is {}, a format that Headroom cannot size. Open the unquantized model's config and "
                                  "set the weight precision",
                                  inQuotes(method)));
}

} // namespace sim
