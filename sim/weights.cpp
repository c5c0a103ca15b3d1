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

Bytes weightBytes(const Scenario& scenario)
{
    Bytes total = 0;
    for (const Tensor& tensor : tensors(scenario.model, scenario.tp)) {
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
