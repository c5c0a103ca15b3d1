#pragma once

#include "sim/fields.h"
#include "sim/memory.h"
#include "sim/speed.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace sim {

/// A memory budget as a chart stacks it, for inference or for training.
struct Stack {
    std::vector<Bytes> parts; ///< In the order of `kParts` or `kTrainingParts`.
    Bytes usable = 0;
    bool fits = false; ///< Also within the situation's other limits.

    [[nodiscard]] Bytes total() const { return std::ranges::fold_left(parts, 0.0, std::plus()); }
};

/// Empty if the model cannot be divided among the GPUs as the scenario says.
std::optional<Stack> stackOf(const Scenario& scenario, Use use);
std::vector<std::string> partNames(Use use);

struct SweepPoint {
    double x = 0; ///< The field's value on a continuous sweep; otherwise the point's index.
    std::string label;
    std::optional<Stack> stack;
};

/// The memory budget as one slider moves and the others stay.
struct Sweep {
    FieldId along = FieldId::Batch;
    bool continuous = false;
    std::vector<SweepPoint> points;
    double current = 0;   ///< The scenario's own x.
    Count largestFit = 0; ///< On a continuous sweep, the last value that memory holds; 0 if there is no such edge.
};

/// A scenario that has no stack of its own gets a sweep over the slider's stops.
Sweep sweepMemory(const Scenario& scenario, FieldId along, Use use = Use::Inference);

/// The speed at each batch stop that the KV pool holds.
std::vector<Speed> sweepSpeed(const Scenario& scenario);

} // namespace sim
