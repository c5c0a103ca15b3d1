#include "sim/probe/timing.h"

#include <algorithm>
#include <chrono>

namespace sim {

Summary summarize(std::vector<double> samples)
{
    std::ranges::sort(samples);
    const std::size_t last = samples.size() - 1;
    const double median = (samples[last / 2] + samples[(last + 1) / 2]) / 2;
    return {median, (samples[last - last / 4] - samples[last / 4]) / median};
}

std::vector<Summary> sampleInTurns(const std::vector<std::function<double()>>& sources, double seconds)
{
    constexpr int kFewestTurns = 5;
    constexpr int kMostTurns = 200;
    for (const auto& source : sources) {
        source();
    }
    std::vector<std::vector<double>> samples(sources.size());
    double spent = 0;
    for (int turn = 0; turn < kFewestTurns || (turn < kMostTurns && spent < seconds); ++turn) {
        spent += secondsTaken([&] {
            for (std::size_t at = 0; at < sources.size(); ++at) {
                samples[at].push_back(sources[at]());
            }
        });
    }
    std::vector<Summary> summaries(sources.size());
    std::ranges::transform(samples, summaries.begin(), summarize);
    return summaries;
}

double secondsTaken(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace sim
