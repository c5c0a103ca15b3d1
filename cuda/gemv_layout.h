#pragma once

#include "sim/probe/gemv_problem.h"

namespace cuda {

/// A matrix as kernels/gemv.cu reads it: the weights, then the scales.
struct PackedMatrix {
    std::vector<std::uint32_t> words;
    sim::Count scalesOffset = 0; ///< In bytes.
};

PackedMatrix packMatrix(const sim::GemvProblem& problem);

} // namespace cuda
