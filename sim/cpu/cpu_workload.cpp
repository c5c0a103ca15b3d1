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
    // Each pattern reads its own share of the copies. Pieces go to whichever thread is free, so that slow cores do not
    // hold up fast ones; their odd size keeps a piece's streams out of each other's cache sets.
    constexpr Count kPiece = (2 << 20) + 4352;
    const Count share = m_stride * m_copies / kReadPatterns / 256 * 256;
    double fastest = 0;
    for (int pattern = 0; pattern < kReadPatterns; ++pattern) {
        const std::uint8_t* start = m_pages.get() + pattern * share;
        const double seconds = secondsTaken([&] {
            std::int32_t checksum = 0;
#pragma omp parallel for num_threads(m_threads) schedule(dynamic) reduction(^ : checksum)
            for (Count first = 0; first < share; first += kPiece) {
                checksum ^= readAll(std::span(start + first, std::min(kPiece, share - first)), pattern);
            }
            m_checksum = checksum;
        });
        fastest = std::max(fastest, real(share) / seconds);
    }
    return fastest;
}

} // namespace sim::cpu
