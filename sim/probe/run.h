#pragma once

#include "sim/probe/device.h"

#include <functional>

namespace sim {

/// Called with the share of the work that is done.
using Progress = std::function<void(double)>;

/// Checks and times every case. A kernel that fails its check throws, so no speed is ever reported for it.
Report runRequest(Device& device, Request request, const Progress& progress);

/// The error of one call against the reference. Throws if it is over the tolerance.
double checkedError(KernelWorkload& workload, const Case& measured, std::span<const double> expected);

/// Checks a workload, times it in turns with the read ceiling, and completes `known` with what that shows.
Measurement measureWorkload(KernelWorkload& workload, std::span<const double> expected, Measurement known);

/// How many copies of `bytesRead` make the device's working set, in `room` bytes at `size` each.
Count copiesFor(const DeviceInfo& device, Bytes bytesRead, Bytes size, Bytes room);

} // namespace sim
