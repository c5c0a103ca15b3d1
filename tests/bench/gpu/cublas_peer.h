#pragma once

#include "cuda/cuda_workload.h"

namespace bench {

/// cuBLAS on the same FP16 problem, timed in the same way as Headroom's kernels. Null where cuBLAS is not installed:
/// it is loaded at run time, since it is a hundred times the size of this program.
std::unique_ptr<cuda::CudaWorkload> loadCublas(cuda::Context& context, const sim::GemvProblem& problem,
                                               sim::Count copies);

} // namespace bench
