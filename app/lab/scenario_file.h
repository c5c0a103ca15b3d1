#pragma once

#include "sim/scenario.h"

#include <QString>

namespace app {

/// Throws an InputError that names the file, the line and the key.
sim::Scenario loadScenario(const QString& path);

/// The file holds all of it, with any model, GPU or workload that is not built in. Throws std::runtime_error.
void saveScenario(const QString& path, const sim::Scenario& scenario);

} // namespace app
