#pragma once

#include "app/table.h"
#include "sim/deployments.h"
#include "sim/serve/server.h"
#include "sim/sweep.h"

// The lab's figures as tables, to read or export.
namespace app {

Table tableOf(const sim::Sweep& sweep, sim::Use use);
Table tableOf(const std::vector<sim::Speed>& speeds);
/// A run under a reservation, and the same traffic paged.
Table tableOf(const std::array<sim::ServeResult, 2>& runs);

/// The figures to the digits that a reader wants, with the same decimals down a column. Text stays as it is.
std::vector<std::vector<std::string>> readable(const Table& table);

/// The columns of a list of deployments, and one of its rows.
std::vector<std::string> deploymentTitles();
std::vector<std::string> deploymentCells(const sim::Deployment& deployment);

} // namespace app
