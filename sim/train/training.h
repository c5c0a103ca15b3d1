#pragma once

#include "sim/train/layout.h"

#include <array>
#include <string>
#include <vector>

// Memory in training with mixed-precision Adam. docs/simulation/training.md gives the formulas.
namespace sim {

/// The parts of a training budget, in the order in which charts stack them.
enum class TrainingPart { Weights, Gradients, Optimizer, Activations, Runtime };
inline constexpr std::array kTrainingParts{TrainingPart::Weights, TrainingPart::Gradients, TrainingPart::Optimizer,
                                           TrainingPart::Activations, TrainingPart::Runtime};

const char* partName(TrainingPart part);

constexpr Bytes kHalfBytes = 2;       ///< A weight or a gradient.
constexpr Bytes kOptimizerBytes = 12; ///< A 32-bit master weight, momentum and variance.
constexpr Bytes kLogitBytes = 4;

/// What a run needs beyond its model states and stored activations.
struct TrainingRuntime {
    Bytes libraries = 0;       ///< The CUDA context and, on several GPUs, communication buffers. An estimate.
    Bytes recomputedLayer = 0; ///< What the backward pass rebuilds, a layer at a time.
    Bytes gatheredLayer = 0;   ///< The weights that ZeRO-3 collects, a layer at a time.

    [[nodiscard]] Bytes total() const { return libraries + recomputedLayer + gatheredLayer; }
};

/// Memory on the fullest GPU.
struct TrainingBudget {
    Stage stage = Stage::First; ///< Where in the pipeline that GPU is.
    Bytes weights = 0;          ///< Adapters included.
    Bytes gradients = 0;
    Bytes optimizer = 0;
    Bytes layerActivations = 0;
    Bytes logits = 0;
    TrainingRuntime runtime;
    Bytes usable = 0;  ///< What CUDA sees, or the situation's limit if that is less.
    bool fits = false; ///< The total is usable, and the situation has enough GPUs.

    [[nodiscard]] Bytes part(TrainingPart which) const;
    [[nodiscard]] Bytes modelStates() const { return weights + gradients + optimizer; }
    [[nodiscard]] Bytes activations() const { return layerActivations + logits; }
    [[nodiscard]] Bytes total() const { return modelStates() + activations() + runtime.total(); }
    /// Negative when the run is over.
    [[nodiscard]] Bytes headroom() const { return usable - total(); }
};

/// Throws InputError if there is a `layoutProblem`.
TrainingBudget trainingBudget(const Scenario& scenario);

/// The GPUs over which ZeRO divides a part; 1 if each holds all of it.
Count shards(const Scenario& scenario, TrainingPart part);

/// Bits in each weight of the layers' matrices, with scales.
double baseMatrixBits(const Scenario& scenario);

/// Bytes that a layer stores for each element of its input, under a kind of recomputation.
double activationFactor(const Scenario& scenario, Recompute recompute);

/// The layers' worth of activations that a stage holds at once.
Count layersInFlight(const Scenario& scenario, Stage stage);

/// The limit of the situation that the run breaks: "Needs 8 GPUs; there are 4".
std::optional<std::string> trainingObstacle(const Scenario& scenario);

/// Where the figures need care for this scenario.
std::vector<std::string> trainingWarnings(const Scenario& scenario);

} // namespace sim
