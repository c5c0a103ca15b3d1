#pragma once

#include <cuda.h>

#include <memory>
#include <type_traits>

namespace cuda {

// cuda.h renames some of these to their current versions, such as cuMemAlloc_v2; members and look-ups follow suit.
#define HEADROOM_DRIVER_FUNCTIONS(X)                                                                                   \
    X(cuCtxSetCurrent)                                                                                                 \
    X(cuDeviceGet)                                                                                                     \
    X(cuDeviceGetAttribute)                                                                                            \
    X(cuDeviceGetCount)                                                                                                \
    X(cuDeviceGetName)                                                                                                 \
    X(cuDevicePrimaryCtxRetain)                                                                                        \
    X(cuDeviceTotalMem)                                                                                                \
    X(cuEventCreate)                                                                                                   \
    X(cuEventDestroy)                                                                                                  \
    X(cuEventElapsedTime)                                                                                              \
    X(cuEventRecord)                                                                                                   \
    X(cuGetErrorString)                                                                                                \
    X(cuGraphDestroy)                                                                                                  \
    X(cuGraphExecDestroy)                                                                                              \
    X(cuGraphInstantiateWithFlags)                                                                                     \
    X(cuGraphLaunch)                                                                                                   \
    X(cuLaunchKernelEx)                                                                                                \
    X(cuMemAlloc)                                                                                                      \
    X(cuMemFree)                                                                                                       \
    X(cuMemGetInfo)                                                                                                    \
    X(cuMemcpyDtoD)                                                                                                    \
    X(cuMemcpyDtoH)                                                                                                    \
    X(cuMemcpyHtoD)                                                                                                    \
    X(cuMemsetD8)                                                                                                      \
    X(cuModuleGetFunction)                                                                                             \
    X(cuModuleLoadData)                                                                                                \
    X(cuModuleUnload)                                                                                                  \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor)                                                                     \
    X(cuStreamBeginCapture)                                                                                            \
    X(cuStreamCreate)                                                                                                  \
    X(cuStreamDestroy)                                                                                                 \
    X(cuStreamEndCapture)                                                                                              \
    X(cuStreamSynchronize)

struct Driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define HEADROOM_MEMBER(name) decltype(&::name) name = nullptr;
    HEADROOM_DRIVER_FUNCTIONS(HEADROOM_MEMBER)
#undef HEADROOM_MEMBER
    int version = 0; ///< Of CUDA: 12,030 is 12.3.
};

/// Loads the NVIDIA driver on first use. Throws a sim::NoGpuError that says why there is none to use.
const Driver& driver();

/// Throws, with a message for the user, unless `result` is success.
void check(CUresult result);

/// Owns a driver handle, which `Destroy` releases.
template <typename Handle, auto Destroy>
struct Releaser {
    void operator()(Handle handle) const { (driver().*Destroy)(handle); }
};
template <typename Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, Destroy>>;

} // namespace cuda
