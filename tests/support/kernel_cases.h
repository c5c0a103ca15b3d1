#pragma once

#include "sim/probe/device.h"

// Small, awkward cases that between them reach every kernel and every edge of its indexing.
namespace testing {

std::vector<sim::Case> gemvCases();
std::vector<sim::Case> attentionCases();

/// "INT4 17 × 200, batch 3"
std::string describe(const sim::Case& each);

/// Runs a case on the second of two copies, and returns its error against the FP64 reference. Throws if that is over
/// the tolerance.
double checkCase(sim::Device& device, const sim::Case& each);

} // namespace testing
