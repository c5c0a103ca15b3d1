#pragma once

#include "sim/memory.h"
#include "sim/speed.h"

#include <string>

// The working behind each figure, in a line or two that a learner can check by hand.
namespace sim {

std::string partArithmetic(Part part, const Scenario& scenario, const Budget& budget);
std::string usableArithmetic(const Scenario& scenario, const Budget& budget);
std::string reservedArithmetic(const Scenario& scenario, const Budget& budget);
std::string speedArithmetic(const Speed& speed);

} // namespace sim
