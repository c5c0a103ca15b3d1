#pragma once

#include "sim/json_fields.h"
#include "sim/model/model.h"

namespace sim {

/// Reads a config's `quantization_config`, or throws InputError for a format that cannot be sized.
StoredFormat readStoredFormat(const JsonFields& quantization);

} // namespace sim
