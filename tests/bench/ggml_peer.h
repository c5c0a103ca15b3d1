#pragma once

#include "sim/measure/request.h"

#include <functional>

namespace bench {

/// Sets ggml up on random data of a case's shape, in enough copies to fill `workingSet`. The function returns the mean
/// time of one call. INT4 is Q4_0, repacked; INT8 is Q8_0; both 8-bit caches are Q8_0, contiguous.
std::function<double()> ggmlTimer(const sim::Case& each, int threads, sim::Bytes workingSet);

} // namespace bench
