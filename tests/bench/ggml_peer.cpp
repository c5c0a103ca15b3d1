#include "tests/bench/ggml_peer.h"

#include "sim/probe/device.h"
#include "sim/probe/random.h"
#include "sim/probe/timing.h"

#include <ggml-alloc.h>
#include <ggml-backend.h>
#include <ggml-cpp.h>
#include <ggml-cpu.h>

#include <cmath>

/// The buffer in which ggml repacks Q4_0 for its fastest kernel. The library exports it, and no public header has it.
ggml_backend_buffer_type_t ggml_backend_cpu_repack_buffer_type();

namespace bench {
namespace {

using sim::Count;

ggml_type typeOf(sim::Precision precision)
{
    if (precision == sim::Precision::Fp16) {
        return GGML_TYPE_F16;
    }
    return precision == sim::Precision::Int4 ? GGML_TYPE_Q4_0 : GGML_TYPE_Q8_0;
}

void fillRandomly(ggml_context* context)
{
    constexpr Count kDistinctRows = 61;
    for (ggml_tensor* tensor = ggml_get_first_tensor(context); tensor != nullptr;
         tensor = ggml_get_next_tensor(context, tensor)) {
        if (tensor->op != GGML_OP_NONE) {
            continue;
        }
        std::vector<float> floats(kDistinctRows * tensor->ne[0]);
        for (Count at = 0; at < std::ssize(floats); ++at) {
            floats[at] = sim::fromHalf(sim::randomBell(1, at, 1));
        }
        std::vector<char> bytes(std::max(ggml_nbytes(tensor), kDistinctRows * tensor->nb[1]));
        ggml_quantize_chunk(tensor->type, floats.data(), bytes.data(), 0, kDistinctRows, tensor->ne[0], nullptr);
        for (std::size_t done = kDistinctRows * tensor->nb[1]; done < bytes.size(); done *= 2) {
            std::copy_n(bytes.data(), std::min(done, bytes.size() - done), bytes.data() + done);
        }
        ggml_backend_tensor_set(tensor, bytes.data(), 0, ggml_nbytes(tensor));
    }
}

class Peer : public sim::Pinned {
public:
    Peer(const sim::Case& each, int threads, Count copies) : m_copies(copies)
    {
        ggml_backend_cpu_set_n_threads(m_backend.get(), threads);
        for (Count copy = 0; copy < copies; ++copy) {
            ggml_build_forward_expand(m_graph, each.kernel == &sim::kGemv ? gemv(each) : attention(each));
        }
        const bool repacks = each.precision == sim::Precision::Int4;
        m_dataBuffer.reset(ggml_backend_alloc_ctx_tensors_from_buft(
            m_data.get(), repacks ? ggml_backend_cpu_repack_buffer_type() : ggml_backend_cpu_buffer_type()));
        m_workBuffer.reset(ggml_backend_alloc_ctx_tensors(m_work.get(), m_backend.get()));
        fillRandomly(m_data.get());
        fillRandomly(m_work.get());
    }

    double timeCall()
    {
        return sim::secondsTaken([this] { ggml_backend_graph_compute(m_backend.get(), m_graph); }) /
               sim::real(m_copies);
    }

private:
    ggml_tensor* gemv(const sim::Case& each)
    {
        return ggml_mul_mat(m_work.get(),
                            ggml_new_tensor_2d(m_data.get(), typeOf(each.precision), each.cols, each.rows),
                            ggml_new_tensor_2d(m_work.get(), GGML_TYPE_F32, each.cols, each.batch));
    }

    ggml_tensor* attention(const sim::Case& each)
    {
        const auto cache = [&] {
            return ggml_new_tensor_4d(m_data.get(), typeOf(each.precision), each.headSize, each.seq, each.kvHeads,
                                      each.batch);
        };
        ggml_tensor* queries =
            ggml_new_tensor_4d(m_work.get(), GGML_TYPE_F32, each.headSize, 1, each.heads, each.batch);
        return ggml_flash_attn_ext(m_work.get(), queries, cache(), cache(), nullptr,
                                   1 / std::sqrt(static_cast<float>(each.headSize)), 0, 0);
    }

    static constexpr ggml_init_params kRoom{.mem_size = 16 << 20, .mem_buffer = nullptr, .no_alloc = true};

    Count m_copies;
    ggml_backend_ptr m_backend{ggml_backend_cpu_init()};
    ggml_context_ptr m_data{ggml_init(kRoom)};
    ggml_context_ptr m_work{ggml_init(kRoom)};
    ggml_cgraph* m_graph = ggml_new_graph_custom(m_work.get(), 1 << 14, false);
    ggml_backend_buffer_ptr m_dataBuffer;
    ggml_backend_buffer_ptr m_workBuffer;
};

} // namespace

std::function<double()> ggmlTimer(const sim::Case& each, int threads, sim::Bytes workingSet)
{
    ggml_log_set([](ggml_log_level, const char*, void*) {}, nullptr);
    const auto copies = static_cast<Count>(std::ceil(workingSet / predictedBytes(each)));
    return [peer = std::make_shared<Peer>(each, threads, copies)] { return peer->timeCall(); };
}

} // namespace bench
