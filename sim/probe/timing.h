#pragma once

#include <functional>
#include <vector>

namespace sim {

struct Summary {
    double median = 0;
    double spread = 0; ///< The interquartile range over the median.
};

Summary summarize(std::vector<double> samples);

/// Takes a sample from each source in turn, again and again, so that all see the same machine.
/// The first turn is a warm-up. There are at least five more, and as many as `seconds` allows.
std::vector<Summary> sampleInTurns(const std::vector<std::function<double()>>& sources, double seconds);

double secondsTaken(const std::function<void()>& work);

} // namespace sim
