#pragma once

#include "sim/probe/attention_problem.h"
#include "sim/probe/gemv_problem.h"

#include <variant>

namespace sim {

/// Each has `expected`, `quantizationError`, `bytesRead()`, `bytesHeld()` and `note`. A device that has no workload
/// for one does not compile.
using AnyProblem = std::variant<const GemvProblem*, const AttentionProblem*>;

/// Makes the case's problem, and returns what `use` makes of it.
template <typename Use>
auto withProblem(const Case& measured, bool onGpu, const Use& use)
{
    if (measured.kernel == &kPagedKv) {
        return use(makeAttentionProblem(measured));
    }
    return use(makeGemvProblem(measured, !onGpu && measured.precision != Precision::Fp16));
}

} // namespace sim
