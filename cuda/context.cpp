#include "cuda/context.h"

#include "sim/probe/device.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <array>

namespace embedded {
std::string_view gemvFatbin();
std::string_view attentionFatbin();
std::string_view mergeFatbin();
std::string_view appendFatbin();
std::string_view readFatbin();
} // namespace embedded

namespace cuda {
namespace {

constexpr double kOldestCapability = 7.5;

/// Calls a driver function whose first parameter receives its result.
template <typename Result, typename... Parameters, typename... Arguments>
Result ask(CUresult (*function)(Result*, Parameters...), Arguments... arguments)
{
    Result result{};
    check(function(&result, arguments...));
    return result;
}

sim::LocalGpu describeGpu(int index)
{
    const CUdevice device = ask(driver().cuDeviceGet, index);
    const auto attribute = [&](CUdevice_attribute which) { return ask(driver().cuDeviceGetAttribute, which, device); };
    std::array<char, 256> name{};
    check(driver().cuDeviceGetName(name.data(), static_cast<int>(name.size()), device));
    // Memory moves data on both edges of its clock, which is given in kHz.
    return {.index = index,
            .name = name.data(),
            .memory = static_cast<sim::Bytes>(ask(driver().cuDeviceTotalMem, device)),
            .bandwidth = 2e3 * attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) *
                         attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8,
            .computeCapability = (10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                                  attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)) /
                                 10.0,
            .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            .clockHz = 1e3 * attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)};
}

sim::LocalGpu usableGpu(Count index)
{
    const std::vector<sim::LocalGpu> gpus = listGpus();
    if (index >= std::ssize(gpus)) {
        throw sim::NoGpuError(fmt::format("There is no GPU {}: this machine has {}, numbered from 0.", index,
                                          sim::counted(std::ssize(gpus), "GPU")));
    }
    const sim::LocalGpu& gpu = gpus[index];
    if (gpu.computeCapability < kOldestCapability) {
        throw sim::NoGpuError(fmt::format("The {} has compute capability {:.1f}, and the kernels need {} or later.",
                                          gpu.name, gpu.computeCapability, kOldestCapability));
    }
    return gpu;
}

} // namespace

std::vector<sim::LocalGpu> listGpus()
{
    std::vector<sim::LocalGpu> gpus(ask(driver().cuDeviceGetCount));
    for (int index = 0; index < std::ssize(gpus); ++index) {
        gpus[index] = describeGpu(index);
    }
    return gpus;
}

Context::Context(Count index) : m_gpu(usableGpu(index))
{
    const CUdevice device = ask(driver().cuDeviceGet, static_cast<int>(index));
    m_cacheSize = ask(driver().cuDeviceGetAttribute, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device);
    // The primary context lives until the process ends.
    check(driver().cuCtxSetCurrent(ask(driver().cuDevicePrimaryCtxRetain, device)));
    m_stream.reset(ask(driver().cuStreamCreate, CU_STREAM_DEFAULT));
    m_start.reset(ask(driver().cuEventCreate, CU_EVENT_DEFAULT));
    m_stop.reset(ask(driver().cuEventCreate, CU_EVENT_DEFAULT));
}

sim::Bytes Context::freeMemory()
{
    std::size_t total = 0;
    return static_cast<sim::Bytes>(ask(driver().cuMemGetInfo, &total));
}

CUfunction Context::function(Module module, const std::string& name)
{
    constexpr std::array kFatbins{embedded::gemvFatbin, embedded::attentionFatbin, embedded::mergeFatbin,
                                  embedded::appendFatbin, embedded::readFatbin};
    auto& loaded = m_modules[module];
    if (!loaded) {
        loaded.reset(ask(driver().cuModuleLoadData, &kFatbins.at(static_cast<std::size_t>(module))().front()));
    }
    return ask(driver().cuModuleGetFunction, loaded.get(), name.c_str());
}

Count Context::residentBlocks(const Launch& shape) const
{
    return m_gpu.multiprocessors *
           ask(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor, shape.function, shape.threads, shape.sharedBytes);
}

void Context::launchBytes(const Launch& shape, void* arguments, std::size_t size) const
{
    std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, arguments, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                               CU_LAUNCH_PARAM_END};
    check(driver().cuLaunchKernel(shape.function, static_cast<unsigned>(shape.blocks), 1, 1, shape.threads, 1, 1,
                                  static_cast<unsigned>(shape.sharedBytes), stream(), nullptr, extra.data()));
}

Graph Context::capture(const std::function<void()>& launches) const
{
    check(driver().cuStreamBeginCapture(stream(), CU_STREAM_CAPTURE_MODE_RELAXED));
    launches();
    CUgraph recorded = nullptr;
    check(driver().cuStreamEndCapture(stream(), &recorded));
    const Owned<CUgraph, &Driver::cuGraphDestroy> owner(recorded);
    return Graph(ask(driver().cuGraphInstantiateWithFlags, recorded, 0ULL));
}

double Context::time(const Graph& graph) const
{
    check(driver().cuGraphLaunch(graph.get(), stream()));
    check(driver().cuEventRecord(m_start.get(), stream()));
    check(driver().cuGraphLaunch(graph.get(), stream()));
    check(driver().cuEventRecord(m_stop.get(), stream()));
    finish();
    return ask(driver().cuEventElapsedTime, m_start.get(), m_stop.get()) / 1e3;
}

void Context::finish() const
{
    check(driver().cuStreamSynchronize(stream()));
}

} // namespace cuda
