#pragma once

#include <cmath>
#include <span>

// FP64 arithmetic for checking kernels.
namespace sim {

inline double dot(std::span<const double> left, const double* right)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(8)
    for (std::size_t at = 0; at < left.size(); ++at) {
        sum += left[at] * right[at];
    }
    return sum;
}

/// ‖got − expected‖ / ‖expected‖ over the length of `got`. NaN in `got` gives NaN.
template <typename Number>
double relativeError(std::span<const Number> got, std::span<const double> expected)
{
    double difference = 0;
    double size = 0;
    for (std::size_t at = 0; at < got.size(); ++at) {
        difference += (got[at] - expected[at]) * (got[at] - expected[at]);
        size += expected[at] * expected[at];
    }
    return difference == 0 ? 0 : std::sqrt(difference / size);
}

} // namespace sim
