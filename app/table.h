#pragma once

#include <string>
#include <variant>
#include <vector>

namespace app {

using Cell = std::variant<std::string, double>;
/// A header, and then rows.
using Table = std::vector<std::vector<Cell>>;

/// CSV in which no text can run as a spreadsheet's formula.
std::string toCsv(const Table& table);

} // namespace app
