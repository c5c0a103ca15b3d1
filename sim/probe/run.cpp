#include "sim/probe/run.h"

#include "sim/measure/operation.h"
#include "sim/probe/host_memory.h"
#include "sim/probe/reference.h"
#include "sim/probe/scaling.h"
#include "sim/probe/timing.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sim {
namespace {

constexpr double kSecondsPerCase = 0.3;
constexpr Count kMostCopies = 4096;

class Run {
public:
    Run(Device& device, Request request, const Progress& progress)
        : m_device(&device), m_info(device.describe()), m_request(std::move(request)), m_progress(&progress)
    {
    }

    Report finish()
    {
        m_report = {.device = m_info.name, .onGpu = m_info.isGpu};
        // Half of the free memory holds everything. On the host, the plain weights take up to twice their packed size.
        const Bytes hostThird = freeHostMemory() / 2 / 3;
        m_room = m_info.isGpu ? m_info.freeMemory / 2 * 0.9 : hostThird;
        note(scaleToFit(m_request, std::min(m_room, hostThird)));

        const std::vector<Case> cases = m_request.cases();
        m_steps = 2 * std::ssize(cases);
        // Cases that differ only in their batch share their weights.
        const auto sharing = m_request.shape.kernel->readsCache ? 1 : std::ssize(m_request.batches);
        for (const std::span<const Case> group : cases | std::views::chunk(sharing)) {
            withProblem(std::ranges::max(group, {}, &Case::batch), m_info.isGpu,
                        [&](const auto& problem) { measure(problem, group); });
        }
        return m_report;
    }

private:
    template <typename Problem>
    void measure(const Problem& problem, std::span<const Case> cases)
    {
        note(problem.note);
        const auto workload = m_device->load(&problem, copies(problem.bytesRead(), problem.bytesHeld()));
        for (const Case& each : cases) {
            step();
            m_report.results.push_back(measureWorkload(
                *workload, problem.expected,
                {.measured = each, .bytesRead = problem.bytesRead(), .quantizationError = problem.quantizationError}));
            step();
        }
    }

    Count copies(Bytes bytesRead, Bytes size)
    {
        const Count count = copiesFor(m_info, bytesRead, size, m_room);
        if (real(count) * bytesRead < 2 * m_info.cacheSize) {
            note("The data is small enough to stay in the cache, so these speeds are not the memory's.");
        }
        return count;
    }

    void note(const std::string& text)
    {
        if (!text.empty() && !std::ranges::contains(m_report.notes, text)) {
            m_report.notes.push_back(text);
        }
    }

    void step() { (*m_progress)(real(++m_done) / real(m_steps)); }

    Device* m_device;
    DeviceInfo m_info;
    Request m_request;
    const Progress* m_progress;
    Report m_report;
    Bytes m_room = 0;
    Count m_steps = 0;
    Count m_done = 0;
};

} // namespace

Report runRequest(Device& device, Request request, const Progress& progress)
{
    return Run(device, std::move(request), progress).finish();
}

double checkedError(KernelWorkload& workload, const Case& measured, std::span<const double> expected)
{
    const std::vector<float> result = workload.result(measured.batch);
    const double error = relativeError(std::span(result), expected);
    if (error <= kTolerance) {
        return error;
    }
    throw std::runtime_error(fmt::format(
        "The {} kernel gave a wrong result at {}: its error is {:.2g}, and {} is allowed. No speed is shown.",
        info(measured.precision).name, describeShape(measured), error, kTolerance));
}

Measurement measureWorkload(KernelWorkload& workload, std::span<const double> expected, Measurement known)
{
    known.relativeError = checkedError(workload, known.measured, expected);
    const auto times =
        sampleInTurns({[&] { return workload.timeCall(known.measured.batch); }, [&] { return workload.timeRead(); }},
                      kSecondsPerCase);
    known.seconds = times[0].median;
    known.spread = times[0].spread;
    known.ceiling = times[1].median;
    known.footprint = workload.footprint();
    known.predicted = predictedBytes(known.measured);
    return known;
}

Count copiesFor(const DeviceInfo& device, Bytes bytesRead, Bytes size, Bytes room)
{
    const double wanted = std::min(std::ceil(device.workingSet / bytesRead), std::floor(room / size));
    return std::clamp(static_cast<Count>(wanted), Count{1}, kMostCopies);
}

} // namespace sim
