#pragma once

#include "sim/probe/device.h"
#include "sim/probe/host_memory.h"

#include <functional>

namespace sim::cpu {

/// The copies of a problem in main memory, and their timing. A subclass lays out one copy and runs on it.
class CpuWorkload : public KernelWorkload {
public:
    [[nodiscard]] Bytes footprint() const override { return m_footprint; }
    double timeCall(Count batch) override;
    double timeRead() override;

protected:
    /// `fill` writes the first copy, into zeroed memory.
    CpuWorkload(Count size, Count copies, int threads, const std::function<void(std::uint8_t*)>& fill);

    virtual void call(std::uint8_t* copy, Count batch) = 0;

    [[nodiscard]] std::uint8_t* copyAt(Count index) const { return m_pages.get() + index * m_stride; }
    [[nodiscard]] std::uint8_t* lastCopy() const { return copyAt(m_copies - 1); }
    [[nodiscard]] int threads() const { return m_threads; }

private:
    Count m_stride;
    Count m_copies;
    int m_threads;
    Pages m_pages;
    Bytes m_footprint = 0;
    volatile std::int32_t m_checksum = 0;
};

std::unique_ptr<KernelWorkload> makeWorkload(const GemvProblem& problem, Count copies, int threads);
std::unique_ptr<KernelWorkload> makeWorkload(const AttentionProblem& problem, Count copies, int threads);

} // namespace sim::cpu
