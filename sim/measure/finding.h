#pragma once

#include "sim/measure/report.h"

namespace sim {

/// What a report shows, in a sentence computed from its results.
std::string finding(const Report& report);

} // namespace sim
