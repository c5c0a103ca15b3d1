#include "tests/bench/gpu/cublas_peer.h"

#include <cublas_v2.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <cstring>
#include <ranges>

namespace bench {
namespace {

using sim::Count;

void* library()
{
    static void* const handle = [] {
        void* found = nullptr;
        for (int major = CUBLAS_VER_MAJOR; found == nullptr && major >= 12; --major) {
            found = dlopen(fmt::format("libcublas.so.{}", major).c_str(), RTLD_NOW);
        }
        return found;
    }();
    return handle;
}

template <typename... Arguments>
void invoke(const char* name, Arguments... arguments)
{
    const auto function = reinterpret_cast<cublasStatus_t (*)(Arguments...)>(dlsym(library(), name));
    if (const cublasStatus_t status = function(arguments...); status != CUBLAS_STATUS_SUCCESS) {
        throw std::runtime_error(fmt::format("{} failed with status {}.", name, static_cast<int>(status)));
    }
}

class CublasWorkload final : public cuda::CudaWorkload {
public:
    CublasWorkload(cuda::Context& context, const sim::GemvProblem& problem, Count copies)
        : CudaWorkload(context, std::ssize(problem.halves) * 2, copies),
          m_problem(&problem),
          m_activations(problem.activations),
          m_output(sim::kMostGemvBatch * problem.rows * 2)
    {
        arena().upload(problem.halves.data(), std::ssize(problem.halves) * 2);
        repeatFirstCopy();
        cublasHandle_t handle = nullptr;
        invoke("cublasCreate_v2", &handle);
        m_handle.reset(handle);
        invoke("cublasSetStream_v2", handle, context.stream());
        invoke("cublasSetWorkspace_v2", handle, m_workspace.as<void>(), static_cast<std::size_t>(m_workspace.size()));
    }

    std::vector<float> result(Count batch) override
    {
        std::vector<sim::Half> halves(batch * m_problem->rows);
        std::memcpy(halves.data(), runInto(m_output, batch).data(), halves.size() * 2);
        return halves | std::views::transform(sim::fromHalf) | std::ranges::to<std::vector<float>>();
    }

private:
    struct Destroy {
        void operator()(cublasHandle_t handle) const { invoke("cublasDestroy_v2", handle); }
    };

    /// To column-major cuBLAS, the row-major weights are their own transpose.
    void call(Count offset, Count batch) override
    {
        const float one = 1;
        const float zero = 0;
        const auto rows = static_cast<int>(m_problem->rows);
        const auto cols = static_cast<int>(m_problem->paddedCols());
        invoke("cublasGemmEx", m_handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows, static_cast<int>(batch), cols, &one,
               arena().as<void>(offset), CUDA_R_16F, cols, m_activations.as<void>(), CUDA_R_16F, cols, &zero,
               m_output.as<void>(), CUDA_R_16F, rows, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    }

    const sim::GemvProblem* m_problem;
    cuda::Buffer m_activations;
    cuda::Buffer m_output;
    cuda::Buffer m_workspace{32 << 20};
    std::unique_ptr<cublasContext, Destroy> m_handle;
};

} // namespace

std::unique_ptr<cuda::CudaWorkload> loadCublas(cuda::Context& context, const sim::GemvProblem& problem, Count copies)
{
    return library() == nullptr ? nullptr : std::make_unique<CublasWorkload>(context, problem, copies);
}

} // namespace bench
