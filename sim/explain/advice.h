#pragma once

#include "sim/fields.h"

#include <string>

namespace sim {

/// A line about a slider: what its setting costs, or why moving it changes nothing.
struct Advice {
    std::string text;
    std::string source;
    bool offersMixedLengths = false;
};

Advice adviceOn(FieldId slider, const Scenario& scenario);
Advice servingAdviceOn(FieldId slider);

} // namespace sim
