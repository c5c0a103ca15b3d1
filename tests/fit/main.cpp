// Refits sim::SpeedConstants to the published benchmarks, and measures the error on sources left out of the fit.

#include "tests/fit/fit.h"

#include <fmt/format.h>

#include <iostream>
#include <set>

namespace {

/// Predicted over measured, for some rows.
struct Ratios {
    std::vector<double> fitted;  ///< By the fit to all rows.
    std::vector<double> heldOut; ///< By the fit without the row's source.
};

void printConstants(const sim::SpeedConstants& fitted)
{
    const sim::SpeedConstants shipped;
    fmt::print("{:<26}{:>10}{:>10}\n", "Constant", "fitted", "shipped");
    for (const fit::Constant& constant : fit::kConstants) {
        fmt::print("{:<26}{:>10.3g}{:>10.3g}\n", constant.name, fitted.*constant.member, shipped.*constant.member);
    }
}

void printErrors(const std::string& name, const Ratios& ratios)
{
    fmt::print("{:<18}{:>6}", name, ratios.fitted.size());
    for (const auto& each : {ratios.fitted, ratios.heldOut}) {
        fmt::print("{:>11.1f}%{:>7.1f}%", 100 * fit::errorQuantile(each, 0.5), 100 * fit::errorQuantile(each, 0.9));
    }
    fmt::print("\n");
}

void run()
{
    const std::vector<fit::Benchmark> benchmarks = fit::readBenchmarks();
    const sim::SpeedConstants fitted = fit::fitConstants(benchmarks);
    printConstants(fitted);

    std::set<std::string> sources;
    for (const fit::Benchmark& benchmark : benchmarks) {
        sources.insert(benchmark.source);
    }
    fmt::print("\n{:>44}{:>20}\n", "fit to all rows", "source left out");
    fmt::print("{:<18}{:>6}{:>12}{:>8}{:>12}{:>8}\n", "Source", "rows", "median", "90th", "median", "90th");
    Ratios all;
    for (const std::string& source : sources) {
        std::vector<fit::Benchmark> own;
        std::vector<fit::Benchmark> others;
        for (const fit::Benchmark& benchmark : benchmarks) {
            (benchmark.source == source ? own : others).push_back(benchmark);
        }
        const sim::SpeedConstants without = fit::fitConstants(others);
        Ratios ratios;
        for (const fit::Benchmark& benchmark : own) {
            ratios.fitted.push_back(benchmark.ratio(fitted));
            ratios.heldOut.push_back(benchmark.ratio(without));
            all.fitted.push_back(ratios.fitted.back());
            all.heldOut.push_back(ratios.heldOut.back());
        }
        printErrors(source, ratios);
    }
    printErrors("All", all);
}

} // namespace

int main()
{
    try {
        run();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "headroom-fit-speed: " << error.what() << '\n';
        return 1;
    }
}
