// A stand-in for the one cuBLAS product that the GPU benchmark uses, so that its check and its flow can be tested.

#include "sim/probe/minifloat.h"

#include <cublas_v2.h>

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)

// clang-format off
cublasStatus_t cublasCreate(cublasHandle_t*) { return CUBLAS_STATUS_SUCCESS; }
cublasStatus_t cublasDestroy(cublasHandle_t) { return CUBLAS_STATUS_SUCCESS; }
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t) { return CUBLAS_STATUS_SUCCESS; }
cublasStatus_t cublasSetWorkspace(cublasHandle_t, void*, size_t) { return CUBLAS_STATUS_SUCCESS; }
// clang-format on

/// C = Aᵀ × B on column-major halves.
cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t onA, cublasOperation_t onB, int m, int n, int k,
                            const void*, const void* a, cudaDataType, int strideA, const void* b, cudaDataType,
                            int strideB, const void*, void* c, cudaDataType typeC, int strideC, cublasComputeType_t,
                            cublasGemmAlgo_t)
{
    if (onA != CUBLAS_OP_T || onB != CUBLAS_OP_N || typeC != CUDA_R_16F) {
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    for (int at = 0; at < m * n; ++at) {
        float sum = 0;
        for (int inner = 0; inner < k; ++inner) {
            sum += sim::fromHalf(static_cast<const sim::Half*>(a)[at % m * strideA + inner]) *
                   sim::fromHalf(static_cast<const sim::Half*>(b)[at / m * strideB + inner]);
        }
        static_cast<sim::Half*>(c)[at / m * strideC + at % m] = sim::toHalf(sum);
    }
    return CUBLAS_STATUS_SUCCESS;
}

// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
