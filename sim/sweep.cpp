#include "sim/sweep.h"

#include "sim/limits.h"
#include "sim/text.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace sim {
namespace {

constexpr Count kSamples = 64;

Sweep sweepCount(Scenario scenario, FieldId along, Count Scenario::* member, Count shortestAxis)
{
    const Count own = scenario.*member;
    const auto budgetAt = [&](Count value) {
        scenario.*member = value;
        return budget(scenario);
    };
    const Count most = std::max(own, parseCount(field(along).stops.back(), 1, INT64_MAX));
    const auto values = std::views::iota(1, static_cast<int>(most) + 1);
    const Count fitting =
        std::ranges::partition_point(values, [&](int value) { return budgetAt(value).headroom() >= 0; }) -
        values.begin();

    // The axis shows the edge of what fits, and so keeps still while the slider moves below it.
    const Count wanted = std::max({own, fitting + fitting / 8, shortestAxis});
    const Count last = std::min(most, static_cast<Count>(std::bit_ceil(static_cast<std::uint64_t>(wanted))));

    std::vector<Count> samples{1, own};
    for (Count sample = 1; sample <= kSamples; ++sample) {
        samples.push_back(ceilDiv(last * sample, kSamples));
    }
    std::ranges::sort(samples);
    samples.erase(std::ranges::unique(samples).begin(), samples.end());

    Sweep sweep{.along = along, .continuous = true, .current = real(own), .largestFit = fitting < most ? fitting : 0};
    for (const Count value : samples) {
        sweep.points.push_back({real(value), formatCount(value), budgetAt(value)});
    }
    return sweep;
}

Sweep sweepStops(const Scenario& scenario, const Field& slider)
{
    // A typed value between the stops gets a point of its own.
    std::vector<std::string> values = slider.stops;
    const std::string own = slider.get(scenario);
    if (std::ranges::find(values, own) == values.end()) {
        values.push_back(own);
        std::ranges::sort(values, {}, [&](const auto& value) { return slider.position(slider.with(scenario, value)); });
    }
    Sweep sweep{.along = slider.id, .current = real(std::ranges::find(values, own) - values.begin())};
    for (const std::string& value : values) {
        const Scenario moved = slider.with(scenario, value);
        sweep.points.push_back(
            {real(std::ssize(sweep.points)), value, tpProblem(moved) ? std::nullopt : std::optional(budget(moved))});
    }
    return sweep;
}

} // namespace

Sweep sweepMemory(const Scenario& scenario, FieldId along)
{
    switch (along) {
    case FieldId::Batch:
        return sweepCount(scenario, along, &Scenario::batch, 16);
    case FieldId::Seq:
        return sweepCount(scenario, along, &Scenario::seq, 4096);
    default:
        return sweepStops(scenario, field(along));
    }
}

std::vector<Speed> sweepSpeed(const Scenario& scenario)
{
    std::vector<Speed> curve;
    const Field& batch = field(FieldId::Batch);
    for (const std::string& stop : batch.stops) {
        Scenario moved = batch.with(scenario, stop);
        moved.requests = moved.batch;
        curve.push_back(speed(moved));
        if (curve.back().runningBatch < moved.batch) {
            break;
        }
    }
    return curve;
}

} // namespace sim
