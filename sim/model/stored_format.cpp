#include "sim/model/stored_format.h"

#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sim {
namespace {

constexpr Count kMostGroupSize = 1 << 20;
constexpr std::string_view kWayRound = "Open the unquantized model's config and set the weight precision";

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
    const Count usualGroup = config.has("strategy") ? 0 : kGroupSize;
    const Count groupSize =
        config.has("group_size") ? config.number("group_size", -1, kMostGroupSize).value_or(0) : usualGroup;
    StoredFormat format{bits == 4 ? Precision::Int4 : Precision::Int8, real(bits)};
    if (groupSize > 0) {
        format.bits = withGroupScale(real(bits), groupSize) + (zeroPoints ? real(bits) / real(groupSize) : 0);
    }
    return format;
}

/// FP8, with a 32-bit scale for each block if `blockKey` gives its sides.
StoredFormat fp8(const JsonFields& config, const char* blockKey)
{
    StoredFormat format = usual(Precision::Fp8);
    if (const std::vector<Count> block = config.numbers(blockKey); !block.empty()) {
        if (block.size() != 2 || std::min(block[0], block[1]) < 1 || real(block[0]) * real(block[1]) < 16) {
            config.fail(blockKey, "must be the two sides of a block of at least 16 weights");
        }
        format.bits += 32 / (real(block[0]) * real(block[1]));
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
    if (const auto sparsity = quantization.object("sparsity_config");
        sparsity && sparsity->filled("format") && sparsity->text("format") != "dense") {
        sparsity->fail("format", "stores sparse weights, which Headroom cannot size");
    }
    if (weights->text("type") != "float") {
        return integers(*weights, "num_bits", !weights->flag("symmetric", true));
    }
    if (weights->size("num_bits", 8) == 8) {
        return fp8(*weights, "block_structure");
    }
    return usual(weights->size("group_size", kMostGroupSize) == 16 ? Precision::Nvfp4 : Precision::Mxfp4);
}

StoredFormat readMethod(const JsonFields& quantization)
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
        return fp8(quantization, "weight_block_size");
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
                      fmt::format("is {}, a format that Headroom cannot size. {}", inQuotes(method), kWayRound));
}

/// A module's name or pattern, without the wildcards at its end.
std::string_view stem(std::string_view module)
{
    return module.substr(0, module.find_last_not_of(".*$\\") + 1);
}

/// Whether the module is one that stays 16-bit in any case.
bool neverQuantized(std::string_view module)
{
    constexpr std::array kParts{"lm_head", "output_layer", "embed",  "wte",    "wpe",       "norm", "ln_",
                                "router",  "conv1d",       "vision", "visual", "projector", "mtp"};
    return stem(module).ends_with("gate") ||
           std::ranges::any_of(kParts, [&](const char* part) { return module.contains(part); });
}

bool isAllAttention(std::string_view module)
{
    return (stem(module).ends_with("attn") || stem(module).ends_with("attention")) &&
           module.find_first_of("0123456789") == std::string_view::npos;
}

/// Narrows `reach` by the modules that the checkpoint says it skipped.
Quantized readReach(const JsonFields& quantization, Quantized reach)
{
    for (const char* key :
         {"modules_to_not_convert", "ignore", "ignored_layers", "exclude_modules", "llm_int8_skip_modules"}) {
        for (const std::string& module : quantization.texts(key)) {
            const bool attention = module.contains("attn");
            if (neverQuantized(module) || (attention && reach == Quantized::ExpertsOnly)) {
                continue;
            }
            if (!isAllAttention(module)) {
                quantization.fail(key, fmt::format("leaves {} unquantized, a mix that Headroom cannot size. {}",
                                                   inQuotes(module), kWayRound));
            }
            reach = std::max(reach, Quantized::AllButAttention);
        }
    }
    return reach;
}

} // namespace

StoredFormat readStoredFormat(const JsonFields& quantization)
{
    StoredFormat format = readMethod(quantization);
    format.reach = readReach(quantization, format.reach);
    for (const char* key : {"dynamic", "modules_in_block_to_quantize"}) {
        if (quantization.filled(key)) {
            quantization.fail(key, fmt::format("sets formats by module, which Headroom cannot size. {}", kWayRound));
        }
    }
    if (quantization.flag("lm_head")) {
        quantization.fail("lm_head", fmt::format("is true; Headroom sizes only a 16-bit output head. {}", kWayRound));
    }
    return format;
}

} // namespace sim
