#include "cuda/context.h"

#include "cuda/fatbins.h"
#include "sim/probe/device.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <array>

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
    // Graphs record overlapping launches from CUDA 12.3 on.
    m_canOverlap = m_gpu.computeCapability >= 9 && driver().version >= 12'030;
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

CUfunction Context::function(const std::string& name)
{
    const std::string file = name.substr(0, name.find('_'));
    auto& loaded = m_modules[file];
    if (!loaded) {
        loaded.reset(ask(driver().cuModuleLoadData, &fatbin(file).front()));
    }
    return ask(driver().cuModuleGetFunction, loaded.get(), name.c_str());
}

Count Context::residentBlocks(const Launch& shape) const
{
    return m_gpu.multiprocessors *
           ask(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor, shape.function, shape.threads, shape.sharedBytes);
}

void Context::launchWith(const Launch& shape, void* arguments) const
{
    CUlaunchAttribute overlap{.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                              .value = {.programmaticStreamSerializationAllowed = 1}};
    const CUlaunchConfig config{.gridDimX = static_cast<unsigned>(shape.blocks),
                                .gridDimY = 1,
                                .gridDimZ = 1,
                                .blockDimX = static_cast<unsigned>(shape.threads),
                                .blockDimY = 1,
                                .blockDimZ = 1,
                                .sharedMemBytes = static_cast<unsigned>(shape.sharedBytes),
                                .hStream = stream(),
                                .attrs = &overlap,
                                .numAttrs = shape.overlaps && m_canOverlap ? 1U : 0U};
    check(driver().cuLaunchKernelEx(&config, shape.function, &arguments, nullptr));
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
