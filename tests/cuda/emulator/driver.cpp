// A stand-in for the NVIDIA driver, so that the real launcher runs its kernels on the emulator. Its clock is fixed and
// says nothing of speed. HEADROOM_EMULATED_FAULT names a fault to show, or a variant of the kernels with a planted bug.

#include "tests/cuda/emulator/machine.h"

#include <cuda.h>

#include <bit>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)

namespace {

constexpr std::size_t kMemory = std::size_t{8} << 30;
constexpr std::align_val_t kAlignment{256};

using Launches = std::vector<std::function<void()>>;

struct State {
    std::map<CUdeviceptr, std::size_t> allocations;
    std::unique_ptr<Launches> capture;
};

State& state()
{
    static State current;
    return current;
}

std::string fault()
{
    const char* name = std::getenv("HEADROOM_EMULATED_FAULT");
    return name != nullptr ? name : "";
}

void* pointer(CUdeviceptr address)
{
    return std::bit_cast<void*>(address);
}

template <typename Value>
CUresult give(Value* result, Value value)
{
    *result = value;
    return CUDA_SUCCESS;
}

/// For handles that stand for nothing.
template <typename Handle>
CUresult giveHandle(Handle* result)
{
    return give(result, reinterpret_cast<Handle>(&state()));
}

} // namespace

// clang-format off
CUresult cuInit(unsigned) { return fault() == "no-gpu" ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { return give(version, fault() == "old-driver" ? 11'040 : CUDA_VERSION); }
CUresult cuGetErrorString(CUresult, const char** text) { return give<const char*>(text, "an emulated fault"); }
CUresult cuDeviceGetCount(int* count) { return give(count, 2); }
CUresult cuDeviceGet(CUdevice* device, int index) { return give(device, index); }
CUresult cuDeviceTotalMem(std::size_t* size, CUdevice) { return give(size, kMemory); }
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { return giveHandle(context); }
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuStreamCreate(CUstream* stream, unsigned) { return giveHandle(stream); }
CUresult cuStreamDestroy(CUstream) { return CUDA_SUCCESS; }
CUresult cuStreamSynchronize(CUstream) { return fault() == "kernel-error" ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS; }
CUresult cuEventCreate(CUevent* event, unsigned) { return giveHandle(event); }
CUresult cuEventDestroy(CUevent) { return CUDA_SUCCESS; }
CUresult cuEventRecord(CUevent, CUstream) { return CUDA_SUCCESS; }
CUresult cuEventElapsedTime(float* milliseconds, CUevent, CUevent) { return give(milliseconds, 1.F); }
CUresult cuModuleLoadData(CUmodule* module, const void*) { return giveHandle(module); }
CUresult cuModuleUnload(CUmodule) { return CUDA_SUCCESS; }
// clang-format on

CUresult cuDeviceGetName(char* name, int size, CUdevice device)
{
    ("Emulated GPU " + std::to_string(device)).copy(name, size - 1);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice)
{
    const std::map<CUdevice_attribute, int> attributes{
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, fault() == "old-card" ? 6 : 9},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 2},
        {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1'000'000},
        {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 1'000'000},
        {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 256},
        {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 256}};
    return give(value, attributes.at(which));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction, int threads, std::size_t)
{
    return give(blocks, 1024 / threads);
}

CUresult cuMemGetInfo(std::size_t* free, std::size_t* total)
{
    *free = kMemory;
    for (const auto& [address, size] : state().allocations) {
        *free -= size;
    }
    return give(total, kMemory);
}

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t size)
{
    if (fault() == "full") {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *address = std::bit_cast<CUdeviceptr>(std::memset(operator new(size, kAlignment), 0xff, size));
    state().allocations[*address] = size;
    return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address)
{
    state().allocations.erase(address);
    operator delete(pointer(address), kAlignment);
    return CUDA_SUCCESS;
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char byte, std::size_t size)
{
    std::memset(pointer(to), byte, size);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, std::size_t size)
{
    emulator::require(!state().capture, "a copy was made while a graph was being captured");
    std::memcpy(pointer(to), from, size);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, std::size_t size)
{
    return cuMemcpyHtoD(std::bit_cast<CUdeviceptr>(to), pointer(from), size);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, std::size_t size)
{
    return cuMemcpyHtoD(to, pointer(from), size);
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name)
{
    emulator::Kernel* planted = emulator::findKernel(fault() + name);
    *function = reinterpret_cast<CUfunction>(planted != nullptr ? planted : emulator::findKernel(name));
    return *function != nullptr ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** parameters, void**)
{
    const emulator::Kernel& kernel = *reinterpret_cast<const emulator::Kernel*>(function);
    const auto* arguments = static_cast<const char*>(parameters[0]);
    const emulator::Shape shape{.blocks = static_cast<int>(config->gridDimX),
                                .threads = static_cast<int>(config->blockDimX),
                                .sharedBytes = config->sharedMemBytes,
                                .overlaps = config->numAttrs > 0};
    if (shape.blocks == 0 || shape.threads == 0 || shape.threads % 32 != 0 || shape.threads > kernel.mostThreads ||
        shape.sharedBytes > 48 << 10) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    const auto run = [=, copy = std::vector(arguments, arguments + kernel.argumentBytes)] {
        emulator::launch(kernel, shape, copy.data());
    };
    if (state().capture) {
        state().capture->emplace_back(run);
    } else {
        run();
    }
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream, CUstreamCaptureMode)
{
    state().capture = std::make_unique<Launches>();
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream, CUgraph* graph)
{
    return give(graph, reinterpret_cast<CUgraph>(state().capture.release()));
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* runnable, CUgraph graph, unsigned long long)
{
    return give(runnable, reinterpret_cast<CUgraphExec>(new Launches(*reinterpret_cast<Launches*>(graph))));
}

/// A replay would repeat the same accesses, so only the first launch runs.
CUresult cuGraphLaunch(CUgraphExec runnable, CUstream)
{
    for (const auto& run : std::exchange(*reinterpret_cast<Launches*>(runnable), {})) {
        run();
    }
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph)
{
    delete reinterpret_cast<Launches*>(graph);
    return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec runnable)
{
    return cuGraphDestroy(reinterpret_cast<CUgraph>(runnable));
}

// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
