#pragma once

#include "sim/scenario.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace sim {

/// In the order in which settings are applied: the model first, since it may set the weight precision.
enum class FieldId {
    Model,
    Gpu,
    Engine,
    Weights,
    Kv,
    Seq,
    Lengths,
    Batch,
    Block,
    Tp,
    Input,
    Output,
    Load,
    Requests,
    MemoryFraction,
    LimitGib,
    GpusAvailable,
    WaitingRequests,
    Allocator,
    Batching,
    Workload,
    Rate,
    SharedPrefix,
    Seed,
    Gpus,
    Method,
    Zero,
    Recompute,
    Pp,
    SequenceParallel,
    FlashAttention,
    LoraRank,
    LoraTargets,
    DoubleQuantization,
};

/// The calculations that read a Scenario.
enum class Use {
    Inference, ///< Memory, speed and measurements.
    Serving,   ///< The request-level simulation.
    Training,
};

/// One member of a Scenario. Sliders, flags and file keys are all made from this description.
struct Field {
    FieldId id;
    std::string key; ///< In files. The flag is the same, with hyphens.
    std::string label;
    std::string help;
    std::vector<std::string> stops; ///< A slider's positions, or a list's choices.
    /// The value as people read it, which `set` accepts back.
    std::function<std::string(const Scenario&)> get;
    /// The value as files and flags spell it, in full.
    std::function<std::string(const Scenario&)> stored;
    /// Throws an InputError that says what is allowed.
    std::function<void(Scenario&, std::string_view)> set;
    std::function<void(const Scenario& from, Scenario& to)> copy;
    /// Where the value lies along the slider; it rises from stop to stop. Empty for a field without a slider.
    std::function<double(const Scenario&)> position;
    std::vector<Use> uses;

    [[nodiscard]] bool usedIn(Use use) const { return std::ranges::contains(uses, use); }

    /// A copy of `scenario` with this field changed.
    [[nodiscard]] Scenario with(Scenario scenario, std::string_view value) const
    {
        set(scenario, value);
        return scenario;
    }
};

const std::vector<Field>& fields();
const Field& field(FieldId id);
/// Null for an unknown key.
const Field* findField(std::string_view key);

/// A block size, or `kNoPaging` for "off". Throws InputError.
Count parseBlock(std::string_view text);

/// The fields in which two scenarios differ.
std::vector<FieldId> differences(const Scenario& before, const Scenario& after);

/// Makes in `target` the changes that lead from `before` to `after`.
void copyDifferences(const Scenario& before, const Scenario& after, Scenario& target);

/// The stop closest to the scenario's own value.
std::size_t nearestStop(const Field& field, const Scenario& scenario);

} // namespace sim
