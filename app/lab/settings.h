#pragma once

#include "sim/fields.h"

#include <QDir>

// From what users type and save to a Scenario. Each failure is an InputError.
namespace app {

class TomlFields;

/// A Hugging Face config.json, or the folder that holds one. The message names the file and the field.
sim::Model loadModel(const QString& path);

/// Sets one field. A model may also be a path, which is relative to `folder`.
void applySetting(sim::Scenario& scenario, sim::FieldId field, const std::string& value, const QDir& folder = {});

/// Sets every field that a table names. The message names the line and the key.
sim::Scenario applyTable(sim::Scenario scenario, const TomlFields& table, const QDir& folder);

sim::Scenario loadScenario(const QString& path);

} // namespace app
