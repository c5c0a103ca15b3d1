#include "app/table.h"

#include <csv.h>
#include <fmt/format.h>

namespace app {
namespace {

std::string written(const Cell& cell)
{
    if (const double* number = std::get_if<double>(&cell)) {
        return fmt::to_string(*number);
    }
    // An apostrophe keeps a cell that starts like a formula as text.
    std::string text = std::get<std::string>(cell);
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, 1, '\'');
    }
    std::string quoted(2 * text.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
    return quoted;
}

} // namespace

std::string toCsv(const Table& table)
{
    std::string csv;
    for (const std::vector<Cell>& row : table) {
        for (const Cell& cell : row) {
            csv += (&cell == row.data() ? "" : ",") + written(cell);
        }
        csv += "\r\n";
    }
    return csv;
}

} // namespace app
