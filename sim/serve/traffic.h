#pragma once

#include "sim/serve/setup.h"

#include <random>

// The standard fixes what mt19937_64 yields but not what its distributions make of it, so none is used here.
namespace sim {

/// Simulated time in whole microseconds, so that one sum of many steps equals many sums of one.
using Microseconds = double;

/// The times at which requests arrive, in order.
class Arrivals {
public:
    explicit Arrivals(const ServeSetup& setup);

    [[nodiscard]] Microseconds upcoming() const;
    void advance();

private:
    std::mt19937_64 m_random;
    std::optional<double> m_rate;
    double m_seconds = 0;
};

struct ServedRequest {
    Count id = 0; ///< From 0, in order of arrival.
    RequestLengths lengths;
    Microseconds arrival = 0;
    Count generated = 0; ///< Output tokens that it had when it was last preempted.
};

/// The requests of a setup, made one at a time. They do not depend on its pool, allocator or batching.
class Traffic {
public:
    /// Throws InputError if a listed request is longer than the setup allows.
    explicit Traffic(const ServeSetup& setup);

    ServedRequest next();

private:
    RequestLengths draw();

    Workload m_workload;
    Count m_longest;
    std::mt19937_64 m_random;
    Arrivals m_arrivals;
    Count m_made = 0;
};

} // namespace sim
