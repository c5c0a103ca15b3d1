#pragma once

#include "sim/measure/request.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

namespace sim {

/// The most that a kernel may differ from its FP64 reference.
constexpr double kTolerance = 2e-3;

/// One case, checked and timed. Byte counts cover its weights or cache alone.
struct Measurement {
    Case measured;
    Bytes bytesRead = 0;
    Bytes footprint = 0; ///< From the operating system or the driver.
    Bytes predicted = 0;
    double seconds = 0; ///< The median of one call.
    double spread = 0;  ///< The interquartile range of the times, over their median.
    double ceiling = 0; ///< Bytes a second of a plain read, timed between the kernel's own passes.
    double relativeError = 0;
    double quantizationError = 0;

    [[nodiscard]] double bandwidth() const { return bytesRead / seconds; }
    [[nodiscard]] double shareOfCeiling() const { return bandwidth() / ceiling; }
    /// Of the footprint: reserved, but holding no data.
    [[nodiscard]] double emptyShare() const { return footprint > bytesRead ? 1 - bytesRead / footprint : 0; }
};

/// What a probe prints, and what a result file holds.
struct Report {
    std::string device;
    bool onGpu = false;
    std::vector<Measurement> results;
    std::vector<std::string> notes;
};

nlohmann::ordered_json toJson(const Measurement& measurement);
nlohmann::ordered_json toJson(const Report& report);

/// A byte count as a JSON integer, unless it is too large for one.
nlohmann::ordered_json wholeNumber(double value);

/// Throws an InputError that names what is wrong. A result that failed its check is refused.
Report parseReport(std::string_view text);

} // namespace sim
