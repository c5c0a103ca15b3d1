// The CPU kernels as a share of the read ceiling and, if it was configured, beside ggml. All take turns in one run.
// Usage: bench_cpu [THREADS] [TEXT], which runs only the cases whose names hold TEXT. 0 threads is every core.

#include "sim/cpu/cpu_device.h"
#include "sim/probe/run.h"
#include "sim/probe/timing.h"
#include "sim/text.h"
#include "tests/bench/ggml_peer.h"
#include "tests/support/kernel_cases.h"

#include <fmt/format.h>

#include <thread>

namespace {

using sim::Case;
using sim::Count;
using enum sim::Precision;

std::vector<Case> cases()
{
    std::vector<Case> all;
    for (const auto& [rows, cols, batch] : {std::array<Count, 3>{14'336, 4096, 1},
                                            {4864, 896, 1},
                                            {1000, 1056, 1},
                                            {14'336, 4096, 4},
                                            {14'336, 4096, 16}}) {
        for (const sim::Precision precision : {Fp16, Int8, Int4}) {
            all.push_back({.precision = precision, .batch = batch, .rows = rows, .cols = cols});
        }
    }
    for (const auto& [heads, kvHeads, headSize, seq] : {std::array<Count, 4>{32, 32, 128, 4096},
                                                        {32, 8, 128, 4096},
                                                        {64, 8, 128, 4096},
                                                        {14, 2, 64, 1000},
                                                        {32, 32, 80, 300}}) {
        for (const sim::Precision precision : {Fp16, Fp8, Int8}) {
            all.push_back({.kernel = &sim::kPagedKv,
                           .precision = precision,
                           .heads = heads,
                           .kvHeads = kvHeads,
                           .headSize = headSize,
                           .seq = seq,
                           .block = 32});
        }
    }
    return all;
}

template <typename Problem>
void compare(sim::Device& device, const Case& each, const Problem& problem, [[maybe_unused]] int threads)
{
    const sim::DeviceInfo info = device.describe();
    const sim::Bytes size = problem.bytesRead();
    const auto own = device.load(&problem, copiesFor(info, size, size, info.freeMemory / 4));
    checkedError(*own, each, problem.expected);
    std::vector<std::function<double()>> sources{[&] { return own->timeCall(each.batch); },
                                                 [&] { return own->timeRead(); }};
#ifdef HEADROOM_GGML
    sources.push_back(bench::ggmlTimer(each, threads, info.workingSet));
#endif
    const auto times = sim::sampleInTurns(sources, 1);
    fmt::print("{:>4} of {:.1f} GB/s  {}  {}\n", sim::formatPercent(size / times[0].median / times[1].median),
               times[1].median / 1e9,
               times.size() > 2 ? fmt::format("{:5.2f} x ggml", times[2].median / times[0].median) : "",
               testing::describe(each));
}

} // namespace

int main(int argc, char** argv)
try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const Count asked = arguments.empty() ? 1 : sim::parseCount(arguments[0], 0, 1024);
    const int threads = static_cast<int>(asked > 0 ? asked : std::thread::hardware_concurrency());
    const auto device = sim::cpu::openCpu(threads);
    fmt::print("{}\n", device->describe().name);
    for (const Case& each : cases()) {
        if (arguments.size() > 1 && !testing::describe(each).contains(arguments[1])) {
            continue;
        }
        withProblem(each, false, [&](const auto& problem) { compare(*device, each, problem, threads); });
    }
} catch (const std::exception& error) {
    std::puts(error.what());
    return sim::ExitFailed;
}
