#include "sim/sweep.h"

#include "sim/limits.h"
#include "sim/text.h"
#include "sim/train/training.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace sim {
namespace {

constexpr Count kSamples = 64;

Sweep sweepCount(Scenario scenario, Use use, FieldId along, Count Scenario::* member, Count shortestAxis)
{
    const Count own = scenario.*member;
    const auto stackAt = [&](Count value) {
        scenario.*member = value;
        return stackOf(scenario, use).value_or(Stack());
    };
    const auto holds = [&](Count value) {
        const Stack stack = stackAt(value);
        return stack.total() <= stack.usable;
    };
    const Count most = std::max(own, parseCount(field(along).stops.back(), 1, INT64_MAX));
    const auto values = std::views::iota(1, static_cast<int>(most) + 1);
    const Count fitting = std::ranges::partition_point(values, holds) - values.begin();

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
        sweep.points.push_back({real(value), formatCount(value), stackAt(value)});
    }
    return sweep;
}

Sweep sweepStops(const Scenario& scenario, Use use, const Field& slider)
{
    // A typed value between the stops gets a point of its own.
    std::vector<std::string> values = slider.stops;
    const std::string own = slider.get(scenario);
    if (!std::ranges::contains(values, own)) {
        values.push_back(own);
        std::ranges::sort(values, {}, [&](const auto& value) { return slider.position(slider.with(scenario, value)); });
    }
    Sweep sweep{.along = slider.id, .current = real(std::ranges::find(values, own) - values.begin())};
    for (const std::string& value : values) {
        sweep.points.push_back({real(std::ssize(sweep.points)), value, stackOf(slider.with(scenario, value), use)});
    }
    return sweep;
}

} // namespace

std::optional<Stack> stackOf(const Scenario& scenario, Use use)
{
    const auto stack = [](const auto& memory, const auto& parts) {
        Stack result{.usable = memory.usable, .fits = memory.fits};
        std::ranges::transform(parts, std::back_inserter(result.parts), [&](auto part) { return memory.part(part); });
        return result;
    };
    if (use == Use::Training ? layoutProblem(scenario) : tpProblem(scenario)) {
        return std::nullopt;
    }
    return use == Use::Training ? stack(trainingBudget(scenario), kTrainingParts) : stack(budget(scenario), kParts);
}

std::vector<std::string> partNames(Use use)
{
    const auto names = [](const auto& parts) {
        return parts | std::views::transform([](auto part) { return partName(part); }) |
               std::ranges::to<std::vector<std::string>>();
    };
    return use == Use::Training ? names(kTrainingParts) : names(kParts);
}

Sweep sweepMemory(const Scenario& scenario, FieldId along, Use use)
{
    if ((along != FieldId::Batch && along != FieldId::Seq) || !stackOf(scenario, use)) {
        return sweepStops(scenario, use, field(along));
    }
    return along == FieldId::Batch ? sweepCount(scenario, use, along, &Scenario::batch, 16)
                                   : sweepCount(scenario, use, along, &Scenario::seq, 4096);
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
