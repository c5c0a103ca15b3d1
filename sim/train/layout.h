#pragma once

#include "sim/scenario.h"

#include <optional>
#include <string>

// How a training run divides a model among its GPUs.
namespace sim {

/// Why the model cannot be divided as the scenario says, and what would do. Never throws.
std::optional<std::string> layoutProblem(const Scenario& scenario);

/// The ends of a pipeline, which hold the most. Without a pipeline they are the same.
enum class Stage { First, Last };

/// The parameters on one GPU of a stage, before ZeRO shards anything.
struct StageParameters {
    Count matrices = 0; ///< Of the layers: those that QLoRA stores in 4 bits.
    Count rest = 0;     ///< Embeddings, the output head, norms and biases.
    Count adapters = 0; ///< 0 in full fine-tuning.
    Count oneLayer = 0; ///< The mean layer's part of `matrices` and `rest`.

    [[nodiscard]] Count base() const { return matrices + rest; }
};

StageParameters stageParameters(const Scenario& scenario, Stage stage);

/// What the optimizer updates, in the whole model.
Count trainableParameters(const Scenario& scenario);

} // namespace sim
