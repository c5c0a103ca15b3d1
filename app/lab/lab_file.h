#pragma once

#include "sim/scenario.h"

#include <QString>

#include <functional>

// The files that a lab opens. Each failure is an InputError.
namespace app {

using ScenarioChange = std::function<void(sim::Scenario&)>;

[[nodiscard]] bool isWorkloadFile(const QString& path);

/// What a model's config.json or folder, a scenario's .toml, or a workload's .csv or .tsv does to a scenario.
/// Any thread may read it.
ScenarioChange readLabFile(const QString& path);

/// If the workload is a file's, serves each of its rows once, and allows the longest.
void fitToWorkload(sim::Scenario& scenario);

} // namespace app
