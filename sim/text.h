#pragma once

#include "sim/units.h"

#include <string>
#include <string_view>
#include <vector>

// How figures are written and read, so that the window, the command line and questions agree.
namespace sim {

/// "31,777", or "2,048.5" with one decimal.
std::string formatNumber(double value, int decimals = 0);
std::string formatCount(Count value);
/// Up to three decimals, without trailing zeros: "4.125", "20".
std::string formatPlain(double value);
/// Three significant digits for values under 100: "2.41", "54.9", "1,470".
std::string formatRounded(double value);
/// "24.2 GiB", "12.1 MiB", "512 bytes".
std::string formatBytes(Bytes size);
/// "18.2 ms", "41.0 µs".
std::string formatSeconds(double seconds);
/// 0.83 gives "83%", and 0.0062 gives "0.62%".
std::string formatPercent(double share);
/// "1 GPU", "2 GPUs".
std::string counted(Count count, std::string_view noun);
/// "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "or");
/// A user's text in quotes, cut short if it is long.
std::string inQuotes(std::string_view text);

bool sameIgnoringCase(std::string_view left, std::string_view right);

/// Reads "8192", "8,192" or "8k". Throws InputError outside `least` to `most`.
Count parseCount(std::string_view text, Count least, Count most);
/// Reads a decimal above zero and at most `most`, or throws InputError.
double parsePositive(std::string_view text, double most);

} // namespace sim
