#include "sim/measure/operation.h"

#include "sim/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {

std::string Dimension::flag() const
{
    std::string text = fmt::format("--{}", key);
    std::ranges::replace(text, '_', '-');
    return text;
}

void requireCovered(bool covered, const std::string& what, const std::string& allowed)
{
    if (!covered) {
        throw InputError(fmt::format("The kernels do not cover {}. They take {}.", what, allowed));
    }
}

bool reduce(Count& value, Count least)
{
    const Count before = value;
    value = std::min(value, std::max(least, value * 3 / 4 / least * least));
    return value < before;
}

} // namespace sim
