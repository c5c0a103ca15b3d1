#pragma once

#include "sim/scenario.h"

namespace sim {

/// The prompt tokens that one step takes: TensorRT-LLM's default `max_num_tokens`, and vLLM's on large GPUs.
constexpr Count kStepPromptTokens = 8192;

/// How an engine's scheduler shares a load out among steps. It counts steps, and knows nothing of their cost.
struct Schedule {
    Count requests = 0;    ///< The batch, the clients, or the queue.
    bool fits = false;     ///< The pool holds a request. If not, the rest supposes that it holds one.
    Count poolHolds = 0;   ///< Of the requests, at their full length.
    Count engineRuns = 0;  ///< The most sequences that the engine's own limits keep going.
    Count admitted = 0;    ///< Requests that start before any has finished.
    Count running = 0;     ///< Requests in a step, while there are enough.
    Count promptSteps = 0; ///< The chunks of one prompt.
    Count lifeSteps = 0;   ///< From a request's first chunk to its last token.

    // To finish all the requests, if they arrive together.
    double waves = 0;            ///< Lifetimes, end to end.
    double recomputedTokens = 0; ///< Prefilled again after preemption.
};

/// Throws InputError if the model does not allow the TP degree.
Schedule schedule(const Scenario& scenario);

} // namespace sim
