#pragma once

#include "sim/model/model.h"

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace sim {

/// Reads the text of a Hugging Face config.json, or throws an InputError that names the field or the family.
Model parseConfig(std::string_view text, std::string name);

Model readConfig(const nlohmann::json& json, std::string name);

/// One line of JSON from which `parseConfig` gives the model back, for any model that was read or made in the form.
std::string configText(const Model& model);

} // namespace sim
