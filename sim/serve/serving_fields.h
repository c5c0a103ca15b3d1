#pragma once

#include "sim/fields.h"

namespace sim {

/// The part of `fields()` that only the serving simulation reads.
std::vector<Field> servingFields();

} // namespace sim
