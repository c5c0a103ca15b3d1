#pragma once

#include "cuda/cuda_workload.h"

namespace cuda {

class CudaDevice final : public sim::Device {
public:
    explicit CudaDevice(Count index) : m_context(index) {}

    [[nodiscard]] sim::DeviceInfo describe() const override
    {
        // Far more than defeats L2, so that the ceiling's one launch lasts long enough to reach its full rate.
        const sim::Bytes cache = sim::real(m_context.cacheSize());
        return {.name = m_context.gpu().name,
                .isGpu = true,
                .freeMemory = Context::freeMemory(),
                .cacheSize = cache,
                .workingSet = 20 * cache};
    }

    std::unique_ptr<sim::KernelWorkload> load(sim::AnyProblem problem, Count copies) override
    {
        return std::visit([&](const auto* each) { return makeWorkload(m_context, *each, copies); }, problem);
    }

    Context& context() { return m_context; }

private:
    Context m_context;
};

} // namespace cuda
