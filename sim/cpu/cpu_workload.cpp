#include "sim/cpu/cpu_workload.h"

#include "sim/cpu/read_kernel.h"
#include "sim/probe/timing.h"

#include <cstring>

namespace sim::cpu {

CpuWorkload::CpuWorkload(Count size, Count copies, int threads, const std::function<void(std::uint8_t*)>& fill)
    : m_stride(roundUp(size, 64)), m_copies(copies), m_threads(threads)
{
    const Bytes before = residentMemory();
    m_pages = allocatePages(m_stride * copies);
    constexpr Count kPage = 4096;
#pragma omp parallel for
    for (Count at = 0; at < m_stride * copies; at += kPage) {
        m_pages.get()[at] = 0;
    }
    m_footprint = std::max(0.0, residentMemory() - before) / real(copies);

    fill(copyAt(0));
#pragma omp parallel for
    for (Count copy = 1; copy < copies; ++copy) {
        std::memcpy(copyAt(copy), copyAt(0), size);
    }
}

double CpuWorkload::timeCall(Count batch)
{
    const double seconds = secondsTaken([&] {
        for (Count copy = 0; copy < m_copies; ++copy) {
            call(copyAt(copy), batch);
        }
    });
    return seconds / real(m_copies);
}

double CpuWorkload::timeRead()
{
    // Pieces go to whichever thread is free, so that slow cores do not hold up fast ones.
    constexpr Count kPiece = 4 << 20;
    const Count size = m_stride * m_copies;
    const auto timeStreams = [&](int streams) {
        return secondsTaken([&] {
            std::int32_t checksum = 0;
#pragma omp parallel for num_threads(m_threads) schedule(dynamic) reduction(^ : checksum)
            for (Count first = 0; first < size; first += kPiece) {
                checksum ^= readAll(std::span(m_pages.get() + first, std::min(kPiece, size - first)), streams);
            }
            m_checksum = checksum;
        });
    };
    // Processors differ in which pattern reads faster.
    return real(size) / std::min(timeStreams(1), timeStreams(4));
}

} // namespace sim::cpu
