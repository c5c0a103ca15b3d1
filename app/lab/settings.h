#pragma once

#include "sim/fields.h"

#include <QDir>

// From what users type and save to a Scenario. Each failure is an InputError.
namespace app {

/// A Hugging Face config.json, or the folder that holds one. The message names the file and the field.
sim::Model loadModel(const QString& path);

/// Sets one field. A model or a workload may also be a path, which is relative to `folder`.
void applySetting(sim::Scenario& scenario, sim::FieldId field, const std::string& value, const QDir& folder = {});

} // namespace app
