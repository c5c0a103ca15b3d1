#include "sim/measure/finding.h"

#include "sim/measure/experiment.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sim {
namespace {

/// Times closer than this are within the noise of a run.
constexpr double kSameTime = 0.05;
/// Below this share of the ceiling, something other than memory sets a kernel's time.
constexpr double kMemoryBoundShare = 0.7;
/// Beyond this spread, a kernel was sharing the CPU with other programs.
constexpr double kSteadySpread = 0.2;

bool ranOnABusyCpu(const Report& report)
{
    return !report.onGpu && std::ranges::max(report.results, {}, &Measurement::spread).spread > kSteadySpread;
}

/// What holds a kernel below the ceiling. Other programs slow every kernel on a CPU, so arithmetic is blamed only if
/// the timings were steady and some kernel did reach the ceiling.
const char* causeOfSlowness(const Report& report)
{
    if (report.onGpu) {
        return "arithmetic and launch costs now share the bound with memory";
    }
    const double best = std::ranges::max(report.results, {}, &Measurement::shareOfCeiling).shareOfCeiling();
    return ranOnABusyCpu(report) || best < kMemoryBoundShare
               ? "either arithmetic or other programs hold this CPU back"
               : "this CPU has turned compute-bound, which a GPU does much later";
}

/// "is 3.7 times as fast", "takes 12% longer" or "takes the same time".
std::string comparedTime(const Measurement& own, const Measurement& other)
{
    const double ratio = own.seconds / other.seconds;
    if (std::abs(ratio - 1) < kSameTime) {
        return "takes about the same time";
    }
    if (ratio < 1) {
        return ratio > 0.8 ? fmt::format("takes {} less time", formatPercent(1 - ratio))
                           : fmt::format("is {:.1f} times as fast", 1 / ratio);
    }
    return ratio < 2 ? fmt::format("takes {} longer", formatPercent(ratio - 1))
                     : fmt::format("takes {:.1f} times as long", ratio);
}

/// The close of a sentence about a kernel that has fallen away from the ceiling.
std::string leftTheCeiling(const Report& report, const Measurement& slow)
{
    return fmt::format("at {} of the read ceiling, {}", formatPercent(slow.shareOfCeiling()), causeOfSlowness(report));
}

std::string onPrecision(const Report& report)
{
    const auto widest = std::ranges::max(report.results, {}, &Measurement::bytesRead);
    const auto narrowest = std::ranges::min(
        report.results, {}, [](const Measurement& each) { return std::pair(each.bytesRead, each.seconds); });
    return fmt::format("{} reads {} of {}'s bytes and {}, for {} of rounding error; {}.",
                       info(narrowest.measured.precision).name, formatPercent(narrowest.bytesRead / widest.bytesRead),
                       info(widest.measured.precision).name, comparedTime(narrowest, widest),
                       formatPercent(narrowest.quantizationError),
                       narrowest.shareOfCeiling() >= kMemoryBoundShare ? "memory is the bound, so time follows bytes"
                                                                       : leftTheCeiling(report, narrowest));
}

std::string onBatch(const Report& report)
{
    std::vector<Measurement> results = report.results;
    std::ranges::sort(results, {}, [](const Measurement& each) { return each.measured.batch; });
    const Measurement& first = results.front();
    // The largest batch that still costs little more than the first.
    const auto past = std::ranges::find_if(
        results, [&](const Measurement& each) { return each.seconds > first.seconds / kMemoryBoundShare; });
    const Measurement& cheap = *std::prev(past);
    const auto versusFirst = [&](const Measurement& each) {
        return fmt::format("Batch {} does {} times the work of batch {} and {}", each.measured.batch,
                           formatPlain(real(each.measured.batch) / real(first.measured.batch)), first.measured.batch,
                           comparedTime(each, first));
    };
    if (&cheap == &first) {
        return fmt::format("{}: {}.", versusFirst(results.back()), leftTheCeiling(report, results.back()));
    }
    return fmt::format("{}, because one read of the weights serves it all{}.", versusFirst(cheap),
                       past == results.end() ? ""
                                             : fmt::format("; by batch {}, {}", results.back().measured.batch,
                                                           leftTheCeiling(report, results.back())));
}

std::string onPaging(const Report& report)
{
    const auto block = [](const Measurement& each) { return each.measured.block; };
    const Measurement& contiguous = *std::ranges::find(report.results, kNoPaging, block);
    const Measurement& paged =
        *std::ranges::find_if(report.results, [&](const Measurement& each) { return block(each) != kNoPaging; });
    return fmt::format("To hold {} of tokens, the contiguous cache reserves {}; the paged one reserves {} and {}.",
                       formatBytes(contiguous.bytesRead), formatBytes(contiguous.footprint),
                       formatBytes(paged.footprint), comparedTime(paged, contiguous));
}

std::string onBlockSize(const Report& report)
{
    const auto [small, large] =
        std::ranges::minmax(report.results, {}, [](const Measurement& each) { return each.measured.block; });
    return fmt::format("A cache in blocks of {} leaves {} of its memory empty; in blocks of {}, it leaves {} and {}.",
                       small.measured.block, formatPercent(small.emptyShare()), large.measured.block,
                       formatPercent(large.emptyShare()), comparedTime(large, small));
}

std::string onAnything(const Report& report)
{
    const auto [slowest, fastest] = std::ranges::minmax(report.results, {}, &Measurement::shareOfCeiling);
    if (report.results.size() == 1) {
        return fmt::format("The kernel reads {} in {}, at {} of this device's read ceiling.",
                           formatBytes(fastest.bytesRead), formatSeconds(fastest.seconds),
                           formatPercent(fastest.shareOfCeiling()));
    }
    return fmt::format("The kernels reach {} to {} of this device's read ceiling.",
                       formatPercent(slowest.shareOfCeiling()), formatPercent(fastest.shareOfCeiling()));
}

} // namespace

std::string finding(const Report& report)
{
    constexpr std::array kFindings{onPrecision, onBatch, onPaging, onPrecision, onBlockSize};
    const auto experiment = experimentIn(report);
    const std::string found = experiment ? kFindings.at(std::to_underlying(*experiment))(report) : onAnything(report);
    return ranOnABusyCpu(report) ? found + " The timings were unsteady: measure again when the machine is idle."
                                 : found;
}

} // namespace sim
