#include "sim/measure/report.h"

#include "sim/error.h"
#include "sim/json_fields.h"
#include "sim/measure/operation.h"
#include "sim/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace sim {
namespace {

constexpr Count kFormat = 1;
constexpr double kMostBytes = 1e15;

Case readCase(const JsonFields& fields)
{
    const auto keyOf = [](const Operation* each) { return std::string(each->key); };
    const auto* found = std::ranges::find(kOperations, fields.text("kernel"), keyOf);
    if (found == kOperations.end()) {
        fields.fail("kernel",
                    "must be " + listed(kOperations | std::views::transform(keyOf) | std::ranges::to<std::vector>()));
    }
    Case measured{.kernel = *found,
                  .precision = parsePrecision(fields.text((*found)->precisionKey())),
                  .batch = fields.size("batch", kMostSize)};
    for (const Dimension& each : measured.kernel->dimensions) {
        measured.*each.member = fields.size(each.key, each.most);
    }
    if (measured.kernel->readsCache) {
        measured.lengths = fields.text("lengths") == "mixed" ? Lengths::Mixed : Lengths::Full;
        measured.block = fields.number("block", 1, kMostSize).value_or(kNoPaging);
    }
    return measured;
}

Measurement readMeasurement(const JsonFields& fields)
{
    Measurement result{.measured = readCase(fields),
                       .bytesRead = fields.decimal("bytes_read", 1, kMostBytes),
                       .footprint = fields.decimal("footprint_bytes", 0, kMostBytes),
                       .predicted = fields.decimal("predicted_bytes", 0, kMostBytes),
                       .seconds = fields.decimal("seconds", 1e-9, 1e4),
                       .spread = fields.decimal("spread", 0, 1e6),
                       .ceiling = fields.decimal("ceiling_gb_per_s", 1e-9, 1e6) * 1e9,
                       .relativeError = fields.decimal("relative_error", 0, 1e300),
                       .quantizationError = fields.decimal("quantization_error", 0, 1e6)};
    if (result.relativeError > kTolerance) {
        fields.fail("relative_error", "shows that the kernel failed its check, so its speed means nothing");
    }
    return result;
}

} // namespace

nlohmann::ordered_json wholeNumber(double value)
{
    constexpr double kLargest = 9e18;
    return std::abs(value) < kLargest ? nlohmann::ordered_json(std::llround(value)) : nlohmann::ordered_json(value);
}

nlohmann::ordered_json toJson(const Measurement& measurement)
{
    const Case& measured = measurement.measured;
    nlohmann::ordered_json json{{"kernel", measured.kernel->key}};
    json[measured.kernel->precisionKey()] = info(measured.precision).key;
    for (const Dimension& each : measured.kernel->dimensions) {
        json[each.key] = measured.*each.member;
    }
    if (measured.kernel->readsCache) {
        json["lengths"] = measured.lengths == Lengths::Mixed ? "mixed" : "full";
        json["block"] = measured.block == kNoPaging ? nlohmann::ordered_json() : nlohmann::ordered_json(measured.block);
    }
    json["batch"] = measured.batch;
    json["bytes_read"] = wholeNumber(measurement.bytesRead);
    json["footprint_bytes"] = wholeNumber(measurement.footprint);
    json["predicted_bytes"] = wholeNumber(measurement.predicted);
    json["seconds"] = measurement.seconds;
    json["spread"] = measurement.spread;
    json["gb_per_s"] = measurement.bandwidth() / 1e9;
    json["ceiling_gb_per_s"] = measurement.ceiling / 1e9;
    json["relative_error"] = measurement.relativeError;
    json["quantization_error"] = measurement.quantizationError;
    return json;
}

nlohmann::ordered_json toJson(const Report& report)
{
    nlohmann::ordered_json json{{"headroom_report", kFormat},
                                {"device", report.device},
                                {"device_kind", report.onGpu ? "cuda" : "cpu"},
                                {"notes", report.notes}};
    for (const Measurement& measurement : report.results) {
        json["results"].push_back(toJson(measurement));
    }
    return json;
}

Report parseReport(std::string_view text)
{
    const nlohmann::json json = parseJson(text);
    const JsonFields fields(json);
    if (!fields.has("headroom_report")) {
        fields.fail("headroom_report", "is missing, so this is not a probe's result");
    }
    if (fields.size("headroom_report", kMostSize) > kFormat) {
        fields.fail("headroom_report", "is from a newer Headroom; update this one to read it");
    }
    Report report{
        .device = fields.text("device"), .onGpu = fields.text("device_kind") == "cuda", .notes = fields.texts("notes")};
    if (report.device.empty()) {
        fields.fail("device", "is missing");
    }
    const std::vector<JsonFields> results = fields.objects("results");
    if (results.empty() || results.size() > kMostCases) {
        fields.fail("results", fmt::format("must list 1 to {} measurements", kMostCases));
    }
    for (const JsonFields& result : results) {
        report.results.push_back(readMeasurement(result));
        if (report.results.back().measured.kernel != report.results.front().measured.kernel) {
            result.fail("kernel", "differs from the first result's");
        }
    }
    return report;
}

} // namespace sim
