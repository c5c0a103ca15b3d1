#pragma once

#include <cstdint>

namespace sim {

using Count = std::int64_t;

/// A double, so that no product of sizes can overflow. Whole numbers are exact up to 8 PiB.
using Bytes = double;

constexpr Bytes kKib = 1024;
constexpr Bytes kMib = 1024 * kKib;
constexpr Bytes kGib = 1024 * kMib;

constexpr Count ceilDiv(Count value, Count divisor)
{
    return (value + divisor - 1) / divisor;
}

constexpr Count roundUp(Count value, Count multiple)
{
    return ceilDiv(value, multiple) * multiple;
}

constexpr double real(Count value)
{
    return static_cast<double>(value);
}

} // namespace sim
