#pragma once

#include "sim/probe/device.h"

namespace sim::cpu {

/// With 0 `threads`, the kernels run on every core.
std::unique_ptr<Device> openCpu(Count threads);

} // namespace sim::cpu
