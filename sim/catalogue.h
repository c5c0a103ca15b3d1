#pragma once

#include "sim/gpu.h"
#include "sim/model/model.h"

#include <string_view>
#include <vector>

namespace sim {

const std::vector<Model>& models();
const std::vector<Gpu>& gpus();

/// By name, in any letter case; null if there is none.
const Model* findModel(std::string_view name);
/// By id or name, in any letter case; null if there is none.
const Gpu* findGpu(std::string_view id);

} // namespace sim
