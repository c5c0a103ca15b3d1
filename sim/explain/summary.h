#pragma once

#include "sim/scenario.h"

#include <string>

// A scenario in a line, to stand above figures that leave the window.
namespace sim {

/// "2 × H100".
std::string hardwareSummary(const Scenario& scenario);
/// "Llama-3.1-8B on 1 × H100 under vLLM, FP16 weights (W16A16), FP16 cache".
std::string engineSummary(const Scenario& scenario);

/// The load that memory is worked out for: "64 sequences of 8,192 tokens".
std::string sequencesSummary(const Scenario& scenario);
/// The load that speed is worked out for: "64 requests of 128 prompt and 128 output tokens".
std::string requestsSummary(const Scenario& scenario);
/// The load of the serving simulation: "requests of up to 4,096 tokens from sharegpt, all queued at once".
std::string trafficSummary(const Scenario& scenario);

/// The model, GPUs and load of a training run.
std::string trainingSummary(const Scenario& scenario);

} // namespace sim
