#pragma once

#include "sim/measure/request.h"

#include <string>

namespace sim {

/// Shrinks the request's shape, alike for all its cases, until none needs more than `room` bytes.
/// Returns a sentence that says how, or nothing if it fitted. Throws std::runtime_error if no shape would.
std::string scaleToFit(Request& request, Bytes room);

} // namespace sim
