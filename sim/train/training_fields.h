#pragma once

#include "sim/fields.h"

namespace sim {

/// The part of `fields()` that only training reads.
std::vector<Field> trainingFields();

} // namespace sim
