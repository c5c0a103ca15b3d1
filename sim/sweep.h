#pragma once

#include "sim/fields.h"
#include "sim/memory.h"
#include "sim/speed.h"

#include <optional>

namespace sim {

struct SweepPoint {
    double x = 0; ///< The field's value on a continuous sweep; otherwise the point's index.
    std::string label;
    std::optional<Budget> budget; ///< Empty at a TP degree that the model does not allow.
};

/// The memory budget as one slider moves and the others stay.
struct Sweep {
    FieldId along = FieldId::Batch;
    bool continuous = false;
    std::vector<SweepPoint> points;
    double current = 0;   ///< The scenario's own x.
    Count largestFit = 0; ///< On a continuous sweep, the last value that memory holds; 0 if there is no such edge.
};

/// The scenario's own TP degree need be valid only for a continuous sweep.
Sweep sweepMemory(const Scenario& scenario, FieldId along);

/// The speed at each batch stop that the KV pool holds.
std::vector<Speed> sweepSpeed(const Scenario& scenario);

} // namespace sim
