#include "sim/weights.h"

#include <algorithm>
#include <cmath>

namespace sim {

double matrixBits(const Scenario& scenario)
{
    const auto& stored = scenario.model.stored;
    return stored && stored->precision == scenario.weights ? stored->bits : info(scenario.weights).weightBits;
}

double unquantizedBits(const Scenario& scenario)
{
    return std::max(16.0, matrixBits(scenario));
}

bool quantized(const Tensor& tensor, const Scenario& scenario)
{
    const auto& stored = scenario.model.stored;
    switch (stored && stored->precision == scenario.weights ? stored->reach : Quantized::All) {
    case Quantized::ExpertsOnly:
        return tensor.role == TensorRole::Expert;
    case Quantized::AllButAttention:
        return tensor.quantizable() && tensor.role != TensorRole::Attention;
    default:
        return tensor.quantizable();
    }
}

Bytes tensorBytes(const Tensor& tensor, const Scenario& scenario)
{
    const double bits = quantized(tensor, scenario) ? matrixBits(scenario) : unquantizedBits(scenario);
    return std::ceil(real(tensor.parameters()) * bits / 8);
}

Count loadedVocabulary(const Model& model, Engine engine)
{
    constexpr Count kVllmMultiple = 64;
    return engine == Engine::Vllm ? roundUp(model.vocabulary, kVllmMultiple) : model.vocabulary;
}

std::vector<Tensor> loadedTensors(const Scenario& scenario)
{
    return paddedTensors(scenario.model, scenario.tp, loadedVocabulary(scenario.model, scenario.engine));
}

Count encoderParameters(const Scenario& scenario)
{
    const Encoder encoder = scenario.model.encoder.value_or(Encoder{});
    return ceilDiv(encoder.split, scenario.tp) + encoder.copied;
}

Bytes weightBytes(const Scenario& scenario)
{
    Bytes total = real(encoderParameters(scenario)) * unquantizedBits(scenario) / 8;
    for (const Tensor& tensor : loadedTensors(scenario)) {
        total += tensorBytes(tensor, scenario);
    }
    return total;
}

std::string weightScheme(const Scenario& scenario)
{
    const std::string scheme(info(scenario.weights).scheme);
    return scenario.gpu.supports(scenario.weights) ? scheme : scheme.substr(0, scheme.find('A')) + "A16";
}

} // namespace sim
