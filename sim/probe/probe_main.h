#pragma once

#include "sim/measure/local_gpu.h"
#include "sim/probe/device.h"

#include <functional>

namespace sim {

/// What differs between the probes.
struct Probe {
    const char* name;
    std::function<std::unique_ptr<Device>(const Request&)> open;
    std::function<std::vector<LocalGpu>()> listGpus;
};

/// Reads one request from the command line, and prints its report as JSON. With --progress, lines of the form
/// "progress 0.25" go to standard error; anything else there is the message for a failure. Returns an ExitStatus.
int probeMain(const Probe& probe, int argc, char** argv);

} // namespace sim
