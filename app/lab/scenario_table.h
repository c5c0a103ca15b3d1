#pragma once

#include "sim/scenario.h"

#include <QDir>
#include <toml++/toml.h>

// Scenarios as TOML; docs/command-line.md gives the format.
namespace app {

class TomlFields;

/// Sets every field that a table names. Paths are relative to `folder`.
/// Throws an InputError that names the line and the key.
sim::Scenario applyTable(sim::Scenario scenario, const TomlFields& table, const QDir& folder);

/// The inline table that `applyTable` needs to make `after` of `before`.
std::string changesAsToml(const sim::Scenario& before, const sim::Scenario& after);

/// Every setting, with any model, GPU or workload that is not built in.
toml::table scenarioTable(const sim::Scenario& scenario);

} // namespace app
