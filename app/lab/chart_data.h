#pragma once

#include "app/table.h"
#include "sim/serve/server.h"
#include "sim/sweep.h"

// The figures behind each of the lab's charts, for export.
namespace app {

Table tableOf(const sim::Sweep& sweep, sim::Use use);
Table tableOf(const std::vector<sim::Speed>& speeds);
/// A run under a reservation, and the same traffic paged.
Table tableOf(const std::array<sim::ServeResult, 2>& runs);

} // namespace app
