#pragma once

#include "app/bank/library.h"
#include "app/exchange/formats.h"

namespace app {

/// Drills have no fixed text, and are left out. Returns how many were written. Throws std::runtime_error.
sim::Count exportFile(const QString& path, const Entries& entries, Format format, const Library& library,
                      const Progress& progress = {});

/// A workbook with the columns that an import knows, and three examples.
void saveTemplate(const QString& path);

/// Throws an InputError if there is nothing among them that a file can hold.
void checkExportable(const Entries& entries);

} // namespace app
