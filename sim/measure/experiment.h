#pragma once

#include "sim/measure/report.h"

#include <array>
#include <optional>
#include <utility>

namespace sim {

enum class Experiment { WeightPrecision, Batch, Paging, KvPrecision, BlockSize };

struct ExperimentInfo {
    Experiment experiment;
    const Operation* kernel;
    const char* key; ///< On the command line.
    const char* name;
    const char* question;
};

inline constexpr std::array kExperiments{
    ExperimentInfo{Experiment::WeightPrecision, &kGemv, "weights", "Weight precision",
                   "Do fewer bits make a layer faster?"},
    ExperimentInfo{Experiment::Batch, &kGemv, "batch", "Batch", "What does one more sequence cost?"},
    ExperimentInfo{Experiment::Paging, &kPagedKv, "paging", "Paging", "What does paging save, and what does it cost?"},
    ExperimentInfo{Experiment::KvPrecision, &kPagedKv, "kv", "KV precision",
                   "Does an 8-bit cache make attention faster?"},
    ExperimentInfo{Experiment::BlockSize, &kPagedKv, "block", "Block size", "What do larger KV blocks waste?"},
};

constexpr const ExperimentInfo& info(Experiment experiment)
{
    return kExperiments.at(std::to_underlying(experiment));
}

/// One kernel on one of the scenario's layers, with the scenario's own settings. Throws InputError if the model does
/// not allow the TP degree, or has attention of a kind that the kernels lack.
Plan planKernel(const Operation& kernel, const Scenario& scenario);

/// Also throws an InputError that names any setting that the kernels do not cover.
Plan planExperiment(Experiment experiment, const Scenario& scenario);

/// The experiment that tests the step from one scenario to another, if any does.
std::optional<Experiment> experimentBetween(const Scenario& before, const Scenario& after);

/// The experiment that a report amounts to, going by what its cases differ in. Empty unless that is one thing.
std::optional<Experiment> experimentIn(const Report& report);

/// What tells a case from the report's others: "INT4", "Batch 8", "Contiguous".
std::string caseLabel(const Report& report, const Case& measured);

} // namespace sim
