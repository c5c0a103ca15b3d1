#pragma once

#include "sim/gpu.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

namespace sim {

/// A GPU in this machine, as its driver describes it.
struct LocalGpu {
    Count index = 0;
    std::string name;
    Bytes memory = 0;     ///< What CUDA sees.
    double bandwidth = 0; ///< From the memory clock and the bus width.
    double computeCapability = 0;
    Count multiprocessors = 0;
    double clockHz = 0;
};

/// The id by which flags and files name the first local GPU.
constexpr std::string_view kThisMachine = "this-machine";

/// The GPU for the simulator. The driver reports no peak FLOPs, so they are worked out from its clock and generation.
Gpu simulatedGpu(const LocalGpu& local);

nlohmann::ordered_json toJson(const std::vector<LocalGpu>& gpus);
/// Throws InputError.
std::vector<LocalGpu> parseLocalGpus(std::string_view text);

} // namespace sim
