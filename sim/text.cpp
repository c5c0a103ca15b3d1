#include "sim/text.h"

#include "sim/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace sim {
namespace {

template <typename Number>
bool parseWhole(std::string_view text, Number& value)
{
    const char* first = std::to_address(text.begin());
    const char* last = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(first, last, value);
    return error == std::errc{} && stop == last;
}

} // namespace

std::string formatNumber(double value, int decimals)
{
    std::string text = fmt::format("{:.{}f}", value, decimals);
    const std::size_t firstDigit = text.starts_with('-') ? 1 : 0;
    for (std::size_t at = std::min(text.find('.'), text.size()); at > firstDigit + 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return text;
}

std::string formatCount(Count value)
{
    return formatNumber(real(value));
}

std::string formatPlain(double value)
{
    std::string text = formatNumber(value, 3);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text;
}

std::string formatRounded(double value)
{
    if (value >= 99.95) {
        return formatNumber(value);
    }
    return formatNumber(value, value >= 9.995 ? 1 : 2);
}

std::string formatBytes(Bytes size)
{
    if (size >= kGib) {
        return formatNumber(size / kGib, 1) + " GiB";
    }
    if (size >= kMib) {
        return formatNumber(size / kMib, size >= 100 * kMib ? 0 : 1) + " MiB";
    }
    return size >= kKib ? formatNumber(size / kKib) + " KiB" : formatNumber(size) + " bytes";
}

std::string formatSeconds(double seconds)
{
    if (seconds >= 1) {
        return formatRounded(seconds) + " s";
    }
    return seconds >= 1e-3 ? formatRounded(seconds * 1e3) + " ms" : formatRounded(seconds * 1e6) + " µs";
}

std::string formatPercent(double share)
{
    return formatNumber(share * 100, share > 0 && share < 0.01 ? 2 : 0) + "%";
}

std::string counted(Count count, std::string_view noun)
{
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction)
{
    if (items.size() < 2) {
        return items.empty() ? std::string() : items.front();
    }
    return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string inQuotes(std::string_view text)
{
    // fmt counts the precision in characters, so it never cuts one in half.
    const std::string start = fmt::format("{:.60}", text);
    return fmt::format("\"{}{}\"", start, start.size() < text.size() ? "…" : "");
}

bool sameIgnoringCase(std::string_view left, std::string_view right)
{
    return std::ranges::equal(left, right,
                              [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

Count parseCount(std::string_view text, Count least, Count most)
{
    std::string digits(text);
    Count unit = 1;
    if (digits.ends_with('k') || digits.ends_with('K')) {
        digits.pop_back();
        unit = 1024;
    }
    // A comma counts only between thousands: "1,5" is not 15.
    std::string bare = digits;
    std::erase(bare, ',');
    Count value = 0;
    if (!parseWhole(bare, value) || (bare != digits && formatCount(value) != digits) || value < 0 ||
        value > most / unit || value * unit < least) {
        throw InputError(fmt::format("{} is not a whole number from {} to {}", inQuotes(text), formatCount(least),
                                     formatCount(most)));
    }
    return value * unit;
}

double parsePositive(std::string_view text, double most)
{
    double value = 0;
    if (!parseWhole(text, value) || !std::isfinite(value) || value <= 0 || value > most) {
        throw InputError(fmt::format("{} is not a number above 0 and at most {}, with a point for decimals",
                                     inQuotes(text), formatPlain(most)));
    }
    return value;
}

} // namespace sim
