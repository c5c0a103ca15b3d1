#pragma once

#include "sim/error.h"
#include "sim/fields.h"
#include "sim/speed.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

// Published speeds, as the fit and the tests both read them.
namespace fit {

/// One published figure.
struct Benchmark {
    std::string source;
    sim::Scenario scenario;
    double sim::Speed::* metric = nullptr;
    double measured = 0; ///< In the metric's unit.

    /// Predicted over measured.
    [[nodiscard]] double ratio(const sim::SpeedConstants& constants = {}) const
    {
        return sim::speed(scenario, constants).*metric / measured;
    }
};

inline std::vector<std::string> splitCells(const std::string& line)
{
    std::vector<std::string> cells;
    std::istringstream stream(line.substr(0, line.find('\r')));
    for (std::string cell; std::getline(stream, cell, ',');) {
        cells.push_back(cell);
    }
    return cells;
}

inline Benchmark toBenchmark(std::map<std::string, std::string> row)
{
    Benchmark benchmark{.source = row["source"], .measured = std::stod(row["value"])};
    for (const sim::Field& field : sim::fields()) {
        if (!row[field.key].empty()) {
            field.set(benchmark.scenario, row[field.key]);
        }
    }
    const std::string& metric = row["metric"];
    if (metric == "output_tokens_per_s") {
        benchmark.metric = &sim::Speed::tokensPerSecond;
    } else if (metric == "ttft_ms" || metric == "tpot_ms") {
        benchmark.metric = metric == "ttft_ms" ? &sim::Speed::firstTokenSeconds : &sim::Speed::tokenSeconds;
        benchmark.measured /= 1e3;
    } else {
        throw sim::InputError("unknown metric " + metric);
    }
    return benchmark;
}

/// Every row of tests/data/throughput.csv. Throws InputError, naming the line, for one that cannot be read.
inline std::vector<Benchmark> readBenchmarks()
{
    const std::string path = HEADROOM_TEST_DATA "/throughput.csv";
    std::ifstream file(path);
    std::string line;
    if (!std::getline(file, line)) {
        throw sim::InputError("cannot read " + path);
    }
    const std::vector<std::string> header = splitCells(line);
    std::vector<Benchmark> benchmarks;
    while (std::getline(file, line)) {
        const std::vector<std::string> cells = splitCells(line);
        std::map<std::string, std::string> row;
        for (std::size_t column = 0; column < std::min(header.size(), cells.size()); ++column) {
            row[header[column]] = cells[column];
        }
        try {
            benchmarks.push_back(toBenchmark(std::move(row)));
        } catch (const std::exception& error) {
            throw sim::InputError(path + ", line " + std::to_string(benchmarks.size() + 2) + ": " + error.what());
        }
    }
    return benchmarks;
}

/// The error, |ratio - 1|, that `share` of the ratios stay within.
inline double errorQuantile(std::vector<double> ratios, double share)
{
    for (double& ratio : ratios) {
        ratio = std::abs(ratio - 1);
    }
    std::ranges::sort(ratios);
    const double position = share * static_cast<double>(ratios.size() - 1);
    return std::lerp(ratios[static_cast<std::size_t>(position)], ratios[static_cast<std::size_t>(std::ceil(position))],
                     position - std::floor(position));
}

} // namespace fit
