#pragma once

#include "sim/scenario.h"

#include <optional>
#include <string>
#include <vector>

// What a model, a GPU and a situation allow, apart from memory.
namespace sim {

/// Why the engine cannot split the model over `tp` GPUs, with the degrees that it can.
std::optional<std::string> tpProblem(const Scenario& scenario);

/// The limit of the situation that the scenario breaks: "Needs 2 GPUs; there is 1".
std::optional<std::string> obstacle(const Scenario& scenario);

/// Formats that the GPU lacks, and a `length` that passes the model's context.
std::vector<std::string> supportWarnings(const Scenario& scenario, Count length);

} // namespace sim
