#include "sim/step.h"

#include "sim/kv_cache.h"
#include "sim/weights.h"

#include <cmath>

namespace sim {
namespace {

// Fitted to published engine benchmarks. None depends on the model or the GPU.
constexpr double kWeightBandwidthShare = 0.80;
constexpr double kKvBandwidthShare = 0.93;
constexpr double kComputeShare = 0.70;
constexpr double kDecodeAttentionComputeShare = 0.13;
constexpr double kOverlap = 1.2; // 1 adds reading to computing; infinity takes the larger.
constexpr double kUnpackingCost = 0.37;
constexpr Bytes kTrafficPerHiddenElement = 58; // Norms and residuals, in each layer.
constexpr double kAllReduceSeconds = 12e-6;
constexpr double kLinkShare = 0.8;
constexpr double kHostStepSeconds = 1900e-6;
constexpr double kHostLayerSeconds = 12e-6;
constexpr double kHostSequenceSecondsTensorRt = 4.9e-6;
constexpr double kHostSequenceSecondsVllm = 74e-6;

/// The peak for a format that the GPU multiplies in directly, or 0 if the weights are unpacked to 16 bits.
double nativeFlops(const Gpu& gpu, Precision weights)
{
    switch (weights) {
    case Precision::Fp32:
        return gpu.fp16Flops / 2; // TF32
    case Precision::Fp16:
    case Precision::Bf16:
        return gpu.fp16Flops;
    case Precision::Fp8:
        return gpu.fp8Flops;
    case Precision::Nvfp4:
    case Precision::Mxfp4:
        return gpu.fp4Flops;
    default:
        return 0;
    }
}

} // namespace

StepModel::StepModel(const Scenario& scenario) : m_scenario(&scenario)
{
    const Model& model = scenario.model;
    m_expertShare = model.experts.count > 0 ? real(model.experts.perToken) / real(model.experts.count) : 0;
    for (const Tensor& tensor : tensors(model, scenario.tp)) {
        const double parameters = real(tensor.parameters());
        if (tensor.role == TensorRole::Expert) {
            m_expertBytes += tensorBytes(tensor, scenario);
            m_activeParameters += parameters * m_expertShare;
        } else if (tensor.role != TensorRole::Embedding) {
            m_sharedBytes += tensorBytes(tensor, scenario);
            (tensor.role == TensorRole::Head ? m_headParameters : m_activeParameters) += parameters;
        }
    }

    const double context = attendedTokens(model, real(scenario.input) + real(scenario.output) / 2);
    const double flopsPerAttendedToken = 4 * real(model.heads * model.headSize) / real(scenario.tp);
    m_kvBytesPerSequence = context * kvBytesPerLayerToken(scenario);
    m_decodeAttentionFlops = context * flopsPerAttendedToken;
    m_prefillAttentionFlops = attendedTokens(model, real(scenario.input) / 2) * flopsPerAttendedToken;

    const double native = nativeFlops(scenario.gpu, scenario.weights);
    m_unpacksWeights = native == 0;
    m_peakFlops = m_unpacksWeights ? scenario.gpu.fp16Flops : native;
}

double StepModel::seconds(double decoding, double promptTokens) const
{
    const Gpu& gpu = m_scenario->gpu;
    const double tokens = decoding + promptTokens;
    const double layers = real(m_scenario->model.layers);
    const double hidden = real(m_scenario->model.hidden);
    const double tp = real(m_scenario->tp);

    const double read =
        weightBytes(tokens) * (m_unpacksWeights ? 1 + kUnpackingCost : 1) / (gpu.bandwidth * kWeightBandwidthShare);
    const double compute =
        (layerFlops(tokens) / m_peakFlops + headFlops(decoding, promptTokens) / gpu.fp16Flops) / kComputeShare;
    const double matmul = std::pow(std::pow(read, kOverlap) + std::pow(compute, kOverlap), 1 / kOverlap);

    const double attention = kvBytes(decoding) / (gpu.bandwidth * kKvBandwidthShare) +
                             decoding * m_decodeAttentionFlops / (gpu.fp16Flops * kDecodeAttentionComputeShare) +
                             promptTokens * m_prefillAttentionFlops / (gpu.fp16Flops * kComputeShare);
    const double small = kTrafficPerHiddenElement * tokens * layers * hidden / gpu.bandwidth;

    const Bytes ringBytes = 2 * (tp - 1) / tp * 2 * tokens * hidden;
    const double allReduces = tp > 1 ? 2 * layers * (kAllReduceSeconds + ringBytes / (gpu.link * kLinkShare)) : 0;

    const double perSequence =
        m_scenario->engine == Engine::Vllm ? kHostSequenceSecondsVllm : kHostSequenceSecondsTensorRt;
    const double host = kHostStepSeconds + layers * kHostLayerSeconds + decoding * perSequence;
    return matmul + attention + small + allReduces + host;
}

Bytes StepModel::weightBytes(double tokens) const
{
    return m_sharedBytes + m_expertBytes * (1 - std::pow(1 - m_expertShare, tokens));
}

Bytes StepModel::kvBytes(double decoding) const
{
    return decoding * m_kvBytesPerSequence;
}

double StepModel::flops(double decoding, double promptTokens) const
{
    return layerFlops(decoding + promptTokens) + headFlops(decoding, promptTokens) + decoding * m_decodeAttentionFlops +
           promptTokens * m_prefillAttentionFlops;
}

double StepModel::layerFlops(double tokens) const
{
    return 2 * m_activeParameters * tokens;
}

double StepModel::headFlops(double decoding, double promptTokens) const
{
    // Only a prompt's last token needs logits.
    return 2 * m_headParameters * (decoding + promptTokens / real(m_scenario->input));
}

} // namespace sim
