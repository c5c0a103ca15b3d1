#pragma once

#include "sim/units.h"

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace app {

inline constexpr std::array kSeparators{'\t', ';', ','};

struct Row {
    sim::Count line = 1;
    std::vector<std::string> cells; ///< Up to the last that is not empty.
    std::size_t width = 0;          ///< With the empty cells after those.
};

using RowHandler = std::function<void(const Row&)>;

/// The rows near the top, among which a header must be.
std::vector<Row> openingRows(std::string_view text, char separator);

/// What `read(row, separator)` makes of the first opening row that it takes for a header, trying each separator.
template <typename Read>
std::invoke_result_t<Read, const Row&, char> findHeader(std::string_view text, Read read)
{
    for (const char separator : kSeparators) {
        for (const Row& row : openingRows(text, separator)) {
            if (auto header = read(row, separator)) {
                return header;
            }
        }
    }
    return {};
}

/// Hands over each row that is not empty. Throws InputError at a misplaced quote.
void readRows(std::string_view text, char separator, RowHandler handle);

/// As `readRows`, for typed files whose lines end in "\n". A quote inside an unquoted cell is text, and a line on which
/// a quote opens and never closes goes to `broken`.
void readTypedRows(std::string_view text, char separator, const RowHandler& handle,
                   const std::function<void(sim::Count line)>& broken);

} // namespace app
