#include "sim/train/training.h"

#include "sim/error.h"
#include "sim/limits.h"
#include "sim/memory.h"
#include "sim/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim {
namespace {

// Dettmers et al., https://arxiv.org/abs/2305.14314: a 32-bit scale for 64 weights, or an 8-bit one.
constexpr double kNf4Bits = 4.5;
constexpr double kNf4DoubleQuantizedBits = 4.127;

/// A deployment on as many GPUs, so that inference's rules can be asked about the run.
Scenario asDeployment(Scenario scenario)
{
    scenario.tp = scenario.trainingGpus();
    scenario.engine = Engine::Vllm;
    scenario.waitingRequests.reset();
    return scenario;
}

TrainingBudget stageBudget(const Scenario& scenario, Stage stage)
{
    const StageParameters parameters = stageParameters(scenario, stage);
    const double trained = real(scenario.method == Method::Full ? parameters.base() : parameters.adapters);
    const auto sharded = [&](Bytes whole, TrainingPart part) {
        return std::ceil(whole / real(shards(scenario, part)));
    };
    const double tokens = real(scenario.seq) * real(scenario.batch);
    const double layerInput = tokens * real(scenario.model.hidden);
    const double stored = activationFactor(scenario, scenario.recompute);
    const Bytes matrixBytes = baseMatrixBits(scenario) / 8;

    TrainingBudget result{.stage = stage};
    result.weights =
        sharded(real(parameters.matrices) * matrixBytes + real(parameters.rest + parameters.adapters) * kHalfBytes,
                TrainingPart::Weights);
    result.gradients = sharded(trained * kHalfBytes, TrainingPart::Gradients);
    result.optimizer = sharded(trained * kOptimizerBytes, TrainingPart::Optimizer);
    result.layerActivations = std::round(real(layersInFlight(scenario, stage)) * layerInput * stored);
    if (stage == Stage::Last || scenario.pp == 1) {
        result.logits = std::round(tokens * real(scenario.model.vocabulary) * kLogitBytes / real(scenario.tp));
    }
    result.runtime.libraries = runtimeMemory(asDeployment(scenario)).libraries;
    result.runtime.recomputedLayer = std::round(layerInput * (activationFactor(scenario, Recompute::None) - stored));
    if (shards(scenario, TrainingPart::Weights) > 1) {
        result.runtime.gatheredLayer = std::ceil(real(parameters.oneLayer) * matrixBytes);
    }
    return result;
}

} // namespace

const char* partName(TrainingPart part)
{
    constexpr std::array kNames{"Weights", "Gradients", "Optimizer state", "Activations", "Runtime"};
    return kNames.at(std::to_underlying(part));
}

Bytes TrainingBudget::part(TrainingPart which) const
{
    return std::array{weights, gradients, optimizer, activations(), runtime.total()}.at(
        static_cast<std::size_t>(which));
}

TrainingBudget trainingBudget(const Scenario& scenario)
{
    if (const auto problem = layoutProblem(scenario)) {
        throw InputError(*problem);
    }
    TrainingBudget result = std::ranges::max(stageBudget(scenario, Stage::First), stageBudget(scenario, Stage::Last),
                                             {}, &TrainingBudget::total);
    result.usable = visibleMemory(scenario.gpu);
    if (scenario.limitGib) {
        result.usable = std::min(result.usable, std::floor(*scenario.limitGib * kGib));
    }
    result.fits = result.headroom() >= 0 && !trainingObstacle(scenario);
    return result;
}

// Rajbhandari et al., https://arxiv.org/abs/1910.02054.
Count shards(const Scenario& scenario, TrainingPart part)
{
    const bool sharded = (part == TrainingPart::Optimizer && scenario.zero >= 1) ||
                         (part == TrainingPart::Gradients && scenario.zero >= 2) ||
                         (part == TrainingPart::Weights && scenario.zero >= 3);
    return sharded ? scenario.dataParallel() : 1;
}

double baseMatrixBits(const Scenario& scenario)
{
    if (scenario.method != Method::Qlora) {
        return 8 * kHalfBytes;
    }
    return scenario.doubleQuantization ? kNf4DoubleQuantizedBits : kNf4Bits;
}

// Korthikanti et al., https://arxiv.org/abs/2205.05198, Table 2.
double activationFactor(const Scenario& scenario, Recompute recompute)
{
    const double tp = real(scenario.tp);
    const double alongSequence = scenario.sequenceParallel ? tp : 1;
    if (recompute == Recompute::Full) {
        return 2 / alongSequence;
    }
    const bool keepsScores = recompute == Recompute::None && !scenario.flashAttention;
    const double scores = 5 * real(scenario.model.heads) * real(scenario.seq) / real(scenario.model.hidden);
    return 10 / alongSequence + (24 + (keepsScores ? scores : 0)) / tp;
}

Count layersInFlight(const Scenario& scenario, Stage stage)
{
    // The first stage starts a micro-batch for every stage before the first comes back; the last holds only one.
    return stage == Stage::First ? scenario.model.layers : scenario.model.layers / scenario.pp;
}

std::optional<std::string> trainingObstacle(const Scenario& scenario)
{
    return obstacle(asDeployment(scenario));
}

std::vector<std::string> trainingWarnings(const Scenario& scenario)
{
    const Model& model = scenario.model;
    std::vector<std::string> warnings;
    if (model.context > 0 && scenario.seq > model.context) {
        warnings.push_back(formatCount(scenario.seq) + " tokens pass the model's context of " +
                           formatCount(model.context) + ".");
    }
    if (scenario.zero > 0 && scenario.dataParallel() == 1) {
        warnings.emplace_back("With one copy of the model, ZeRO has nothing to shard over.");
    }
    if (scenario.zero >= 2 && scenario.pp > 1) {
        warnings.emplace_back("DeepSpeed runs a pipeline only with ZeRO stage 0 or 1.");
    }
    if (model.stored) {
        warnings.emplace_back("This checkpoint is quantized; the figures are for training its 16-bit original.");
    }
    if (model.experts.layers > 0 || model.latent || model.mamba.layers > 0) {
        warnings.emplace_back("The activation formula is for a dense transformer, so here it is only a rough guide.");
    }
    return warnings;
}

} // namespace sim
