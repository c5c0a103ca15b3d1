#pragma once

#include "sim/memory.h"
#include "sim/speed.h"

#include <string>

namespace sim {

enum class Tone { Plain, Good, Bad, RuledOut };

/// A result in words.
struct Verdict {
    Tone tone = Tone::Plain;
    std::string headline;
    std::string detail;
};

Verdict memoryVerdict(const Scenario& scenario, const Budget& budget);
Verdict speedVerdict(const Scenario& scenario, const Speed& speed);
/// For a TP degree that the model does not allow.
Verdict tpVerdict(const Scenario& scenario);

/// Leads with the reason why something is not allowed, and moves the verdict's own figures second.
Verdict ruledOut(const std::string& reason, const Verdict& figures);

} // namespace sim
