#include "sim/step.h"

#include "sim/kv_cache.h"
#include "sim/rules_of_thumb.h"
#include "sim/weights.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim {
namespace {

/// Of the link's peak. Assumed, because a fit trades it against the activation traffic.
constexpr double kLinkShare = 0.8;
/// An all-reduce starts sooner on each faster NVLink. PCIe is taken to start as the slowest, V100's, does.
constexpr double kSlowestNvLink = 150e9;
constexpr Bytes kActivationSize = 2;

/// The peak for a format, which is the 16-bit one if the GPU must first unpack it.
double peakFor(const Gpu& gpu, Precision format)
{
    switch (format) {
    case Precision::Fp32:
        return gpu.fp16Flops / 2; // TF32
    case Precision::Fp8:
        return std::max(gpu.fp8Flops, gpu.fp16Flops);
    case Precision::Nvfp4:
    case Precision::Mxfp4:
        return std::max(gpu.fp4Flops, gpu.fp16Flops);
    default:
        return gpu.fp16Flops;
    }
}

/// The elements of a key and a value that one head multiplies.
Count promptAttentionWidth(const Model& model)
{
    return model.headSize + (model.latent ? model.latent->valueSize : model.headSize);
}

/// Latent attention expands a prompt's keys and values, but decodes on the cached vector itself.
Count decodeAttentionWidth(const Model& model)
{
    return model.latent ? 2 * model.latent->kvRank + model.latent->ropeSize : promptAttentionWidth(model);
}

/// The earlier tokens that a prompt's token attends to, on average, summed over the layers.
double meanPromptSlots(const Model& model, Count length)
{
    const double window = real(std::min(length, model.window));
    return real(model.fullLayers()) * real(length) / 2 +
           real(model.slidingLayers) * window * (1 - window / (2 * real(length)));
}

/// What arithmetic adds to a read that it overlaps: little while it is the shorter, then nearly all of the excess.
double beyondRead(double read, double arithmetic)
{
    return std::sqrt(read * read + arithmetic * arithmetic) - read;
}

} // namespace

const char* partName(StepPart part)
{
    constexpr std::array kNames{"Weights", "KV cache", "Compute", "Communication", "Overhead"};
    return kNames.at(std::to_underlying(part));
}

double StepTime::part(StepPart which) const
{
    return std::array{weights, kv, compute, communication, overhead}.at(std::to_underlying(which));
}

StepTime blend(const StepTime& first, const StepTime& second, double share)
{
    return {.weights = std::lerp(first.weights, second.weights, share),
            .kv = std::lerp(first.kv, second.kv, share),
            .compute = std::lerp(first.compute, second.compute, share),
            .communication = std::lerp(first.communication, second.communication, share),
            .overhead = std::lerp(first.overhead, second.overhead, share)};
}

StepModel::StepModel(const Scenario& scenario, const SpeedConstants& constants)
    : m_scenario(&scenario),
      m_constants(constants),
      m_peakFlops(peakFor(scenario.gpu, scenario.weights)),
      m_meanContext(real(scenario.input) + real(scenario.output) / 2),
      m_slotBytes(kvBytesPerLayerToken(scenario)),
      m_stateTraffic(2 * stateBytesPerSequence(scenario))
{
    const Model& model = scenario.model;
    m_expertShare = model.experts.count > 0 ? real(model.experts.perToken) / real(model.experts.count) : 0;
    groupWeights();

    const double heads = real(model.heads) / real(scenario.tp);
    m_slotFlops = 2 * heads * real(decodeAttentionWidth(model));
    m_promptAttentionFlops = 2 * heads * real(promptAttentionWidth(model)) * meanPromptSlots(model, scenario.input);
    // Attention runs in FP8 only if both the cache and the activations are that narrow.
    const Precision attention = scenario.kv == Precision::Fp8 ? Precision::Fp8 : Precision::Fp16;
    m_attentionRate = achievedFlops(std::min(m_peakFlops, peakFor(scenario.gpu, attention)));
}

void StepModel::groupWeights()
{
    const Scenario& scenario = *m_scenario;
    const Gpu& gpu = scenario.gpu;
    // Native FP8 has one scale for a whole matrix; any other narrow format is widened or scaled group by group.
    const bool plainFp8 = scenario.weights == Precision::Fp8 && gpu.supports(Precision::Fp8);
    const double narrowRate = achievedFlops(m_peakFlops);
    const double wideRate = achievedFlops(std::min(m_peakFlops, gpu.fp16Flops));

    for (const Tensor& tensor : tensors(scenario.model, scenario.tp)) {
        if (tensor.role == TensorRole::Embedding) {
            continue;
        }
        const bool expert = tensor.role == TensorRole::Expert;
        const double parameters = real(tensor.parameters());
        const Bytes bytes = tensorBytes(tensor, scenario);
        const bool narrow = bytes < 2 * parameters;
        const Bytes unpacking = narrow && !plainFp8 ? parameters * m_constants.unpackBytes : 0;
        const double flops = 2 * parameters * (expert ? m_expertShare : 1);

        Group& dense = tensor.role == TensorRole::Head ? m_head : m_layers;
        Group& group = expert ? m_experts : dense;
        group.bytes += bytes;
        group.readSeconds += (bytes + unpacking) / (gpu.bandwidth * m_constants.weightBandwidthShare);
        group.tokenFlops += flops;
        group.tokenSeconds += flops / (narrow ? narrowRate : wideRate);
    }
}

StepTime StepModel::time(double decoding, double promptTokens, double meanContextTokens) const
{
    const Model& model = m_scenario->model;
    const double bandwidth = m_scenario->gpu.bandwidth;
    const double tokens = decoding + promptTokens;

    const double weights = m_layers.readSeconds + m_head.readSeconds + m_experts.readSeconds * expertsTouched(tokens);
    const double matrices = tokens * (m_layers.tokenSeconds + m_experts.tokenSeconds) +
                            sampledTokens(decoding, promptTokens) * m_head.tokenSeconds;

    const double slots = decoding * attendedTokens(model, meanContextTokens);
    const Bytes cacheTraffic = slots * (m_slotBytes + m_constants.cachedTokenBytes) + decoding * m_stateTraffic;
    const double kv = cacheTraffic / (bandwidth * m_constants.kvBandwidthShare);
    const double attention =
        beyondRead(kv, slots * m_slotFlops / m_attentionRate) + promptTokens * m_promptAttentionFlops / m_attentionRate;

    // Every GPU repeats the norms and residuals, so TP does not shrink them.
    const double activations = tokens * real(model.layers * model.hidden) * m_constants.activationBytes / bandwidth;

    return {.weights = weights,
            .kv = kv,
            .compute = beyondRead(weights, matrices) + attention + activations,
            .communication = allReduceSeconds(tokens),
            .overhead = overheadSeconds(decoding, promptTokens)};
}

StepTime StepModel::time(double decoding, double promptTokens) const
{
    return time(decoding, promptTokens, m_meanContext);
}

double StepModel::seconds(double decoding, double promptTokens, double meanContextTokens) const
{
    return time(decoding, promptTokens, meanContextTokens).total();
}

double StepModel::seconds(double decoding, double promptTokens) const
{
    return time(decoding, promptTokens).total();
}

Bytes StepModel::weightBytes(double tokens) const
{
    return m_layers.bytes + m_head.bytes + m_experts.bytes * expertsTouched(tokens);
}

Bytes StepModel::kvBytes(double decoding) const
{
    return decoding * (attendedTokens(m_scenario->model, m_meanContext) * m_slotBytes + m_stateTraffic);
}

double StepModel::flops(double decoding, double promptTokens) const
{
    return (decoding + promptTokens) * (m_layers.tokenFlops + m_experts.tokenFlops) +
           sampledTokens(decoding, promptTokens) * m_head.tokenFlops +
           decoding * attendedTokens(m_scenario->model, m_meanContext) * m_slotFlops +
           promptTokens * m_promptAttentionFlops;
}

double StepModel::achievedFlops(double peak) const
{
    const double ratio = peak / m_scenario->gpu.fp16Flops;
    const double gain = ratio > 1 ? std::pow(ratio, m_constants.narrowFormatExponent) : ratio;
    return m_scenario->gpu.fp16Flops * gain * m_constants.computeShare;
}

double StepModel::expertsTouched(double tokens) const
{
    return m_expertShare > 0 ? 1 - std::pow(1 - m_expertShare, tokens) : 0;
}

double StepModel::sampledTokens(double decoding, double promptTokens) const
{
    // Only a prompt's last token needs logits.
    return decoding + promptTokens / real(m_scenario->input);
}

double StepModel::allReduceSeconds(double tokens) const
{
    if (m_scenario->tp == 1) {
        return 0;
    }
    const Model& model = m_scenario->model;
    const double link = m_scenario->gpu.link;
    const double peers = real(m_scenario->tp - 1);
    const double latency =
        (m_constants.allReduceBytes + peers * m_constants.allReducePeerBytes) / std::max(link, kSlowestNvLink);
    const Bytes ring = ringAllReduceBytes(tokens * real(model.hidden) * kActivationSize, m_scenario->tp);
    return real(model.allReducesPerLayer() * model.layers) * (latency + ring / (link * kLinkShare));
}

double StepModel::overheadSeconds(double decoding, double promptTokens) const
{
    const double launches = promptTokens > 0 ? real(m_scenario->model.layers) * m_constants.promptLayerSeconds : 0;
    const double host = m_scenario->engine == Engine::Vllm
                            ? m_constants.vllmStepSeconds + decoding * m_constants.vllmSequenceSeconds
                            : m_constants.tensorRtStepSeconds + decoding * m_constants.tensorRtSequenceSeconds;
    return launches + host;
}

} // namespace sim
