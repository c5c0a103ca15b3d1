#include "cuda/cuda_workload.h"

#include "cuda/kernels/arguments.h"

#include <algorithm>

namespace cuda {

CudaWorkload::CudaWorkload(Context& context, Count size, Count copies)
    : m_context(&context),
      m_stride(sim::roundUp(size, 512)),
      m_copies(copies),
      m_passes(std::clamp<Count>(64 * context.cacheSize() / (m_stride * copies), 1, sim::ceilDiv(64, copies))),
      m_freeBefore(Context::freeMemory()),
      m_arena(m_stride * copies),
      m_footprint(std::max(0.0, m_freeBefore - Context::freeMemory()) / sim::real(copies))
{
}

void CudaWorkload::tune(const Tuning& tuning)
{
    m_tuning = tuning;
    m_calls.clear();
}

std::vector<float> CudaWorkload::runInto(const Buffer& output, Count batch)
{
    output.fill(0xff);
    call((m_copies - 1) * m_stride, batch);
    m_context->finish();
    return output.floats();
}

double CudaWorkload::timeCall(Count batch)
{
    Graph& graph = m_calls[batch];
    if (!graph) {
        graph = m_context->capture([&] {
            for (Count turn = 0; turn < m_passes * m_copies; ++turn) {
                call(turn % m_copies * m_stride, batch);
            }
        });
    }
    return m_context->time(graph) / sim::real(m_passes * m_copies);
}

double CudaWorkload::timeRead()
{
    if (!m_reads) {
        const Count vectors = m_arena.size() / 16;
        const Launch shape{m_context->function("read_all"),
                           sim::ceilDiv(vectors, Count{kReadThreads} * kReadVectorsPerThread), kReadThreads, 0, true};
        m_reads = m_context->capture([&] {
            for (Count pass = 0; pass < m_passes; ++pass) {
                m_context->launch(shape,
                                  ReadArguments{m_arena.as<std::uint32_t>(), m_sink.as<std::uint32_t>(), vectors});
            }
        });
    }
    return sim::real(m_passes * m_arena.size()) / m_context->time(m_reads);
}

} // namespace cuda
