#pragma once

#include "sim/fields.h"

#include <set>

namespace sim {

/// A way to fit.
struct Remedy {
    Scenario scenario;
    std::string change; ///< "Weight precision INT8, batch 12"
    std::string cost;
};

/// The ways to fit that change the fewest settings, each by as little as will do. No setting in `fixed` changes.
/// Empty if the scenario fits already, or if nothing helps.
std::vector<Remedy> remedies(const Scenario& scenario, Use use, const std::set<FieldId>& fixed = {});

} // namespace sim
