#pragma once

#include "sim/units.h"

#include <algorithm>
#include <cmath>
#include <span>

// Closed formulas that an engineer works out by hand, and that the drills practise.
namespace sim {

/// Sequences in one optimizer step.
constexpr Count globalBatch(Count microBatch, Count accumulation, Count dataParallel)
{
    return microBatch * accumulation * dataParallel;
}

/// Updates of the weights, when the last batch of each epoch may be short.
constexpr Count optimizerSteps(Count examples, Count epochs, Count batch)
{
    return ceilDiv(examples, batch) * epochs;
}

/// The share of a step in which a pipeline's stage is idle, without interleaving.
constexpr double pipelineBubble(Count stages, Count microBatches)
{
    return real(stages - 1) / real(microBatches + stages - 1);
}

/// What each GPU sends in a ring all-reduce.
constexpr Bytes ringAllReduceBytes(Bytes payload, Count gpus)
{
    return 2 * real(gpus - 1) / real(gpus) * payload;
}

/// Of the weight matrices alone: a multiply and an add for each parameter and token.
constexpr double forwardFlops(double parameters, double tokens)
{
    return 2 * parameters * tokens;
}

/// The backward pass costs twice the forward one.
constexpr double trainingFlops(double parameters, double tokens)
{
    return 3 * forwardFlops(parameters, tokens);
}

constexpr double timePerOutputToken(double latency, double firstToken, Count outputTokens)
{
    return (latency - firstToken) / real(outputTokens - 1);
}

/// Little's law.
constexpr double requestsInFlight(double requestsPerSecond, double secondsEach)
{
    return requestsPerSecond * secondsEach;
}

/// The requests that may fail under an availability objective such as 0.999.
constexpr double errorBudget(double requests, double objective)
{
    return requests * (1 - objective);
}

/// From one pass of the target model, if each draft token is accepted independently.
inline double speculativeTokens(double acceptance, Count drafted)
{
    return (1 - std::pow(acceptance, real(drafted + 1))) / (1 - acceptance);
}

/// From the summed negative log-likelihood, in nats.
inline double perplexity(double nats, double tokens)
{
    return std::exp(nats / tokens);
}

/// The probability of the first logit's token.
inline double softmaxOfFirst(std::span<const double> logits, double temperature)
{
    return 1 / std::ranges::fold_left(logits, 0.0, [&](double sum, double logit) {
               return sum + std::exp((logit - logits.front()) / temperature);
           });
}

constexpr double f1Score(double truePositives, double falsePositives, double falseNegatives)
{
    return 2 * truePositives / (2 * truePositives + falsePositives + falseNegatives);
}

} // namespace sim
