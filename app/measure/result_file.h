#pragma once

#include "app/table.h"
#include "sim/measure/report.h"

#include <QString>

namespace app {

/// A probe's output, or a result saved as JSON. Throws an InputError that names the file and the field.
sim::Report loadReport(const QString& path);

/// Whether a file claims to be such a result, rather than some other JSON.
bool isReportFile(const QString& path);

/// A row for each result, with the JSON's keys as columns.
Table tableOf(const sim::Report& report);

/// As CSV if the name ends in .csv, and otherwise as JSON. Throws std::runtime_error.
void saveReport(const QString& path, const sim::Report& report);

} // namespace app
