#pragma once

#include "sim/scenario.h"

#include <QDir>

// CSV files of request lengths; docs/simulation/serving.md gives the format. Each failure is an InputError.
namespace app {

/// The message names the line and the column.
std::vector<sim::RequestLengths> parseWorkload(std::string_view text);

/// The message also names the file. `kMostFileBytes` limits its size.
sim::Workload loadWorkload(const QString& path);

} // namespace app
