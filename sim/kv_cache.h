#pragma once

#include "sim/scenario.h"

namespace sim {

/// One token's key and value in one layer on one GPU.
Bytes kvBytesPerLayerToken(const Scenario& scenario);

/// Token slots of one sequence, summed over the layers; averages if lengths are mixed.
struct KvSlots {
    double used = 0;
    double reserved = 0;
};

KvSlots kvSlots(const Scenario& scenario);

/// Tokens that a sequence of `length` attends to, summed over the layers.
double attendedTokens(const Model& model, double length);

} // namespace sim
