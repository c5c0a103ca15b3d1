#pragma once

#include "cuda/buffer.h"
#include "sim/measure/local_gpu.h"

#include <functional>
#include <map>
#include <string>

namespace cuda {

/// Throws sim::NoGpuError if there is no driver or no GPU.
std::vector<sim::LocalGpu> listGpus();

/// A kernel and the shape of its launch.
struct Launch {
    CUfunction function = nullptr;
    Count blocks = 0;
    int threads = 0;
    Count sharedBytes = 0;
    bool overlaps = false; ///< It may start before the last kernel ends, as it calls `awaitEarlierKernels`.
};

using Graph = Owned<CUgraphExec, &Driver::cuGraphExecDestroy>;

/// One GPU, its kernels, and the stream that they run on. That stream waits for copies, and copies wait for it.
class Context {
public:
    /// Throws sim::NoGpuError if there is no such GPU, or if it is too old.
    explicit Context(Count index);

    [[nodiscard]] const sim::LocalGpu& gpu() const { return m_gpu; }
    [[nodiscard]] Count cacheSize() const { return m_cacheSize; }
    [[nodiscard]] CUstream stream() const { return m_stream.get(); }
    [[nodiscard]] static sim::Bytes freeMemory();

    /// A kernel's name starts with that of its file: `merge_splits` is in merge.cu.
    CUfunction function(const std::string& name);
    /// How many blocks of this shape the whole GPU runs at once.
    [[nodiscard]] Count residentBlocks(const Launch& shape) const;

    template <typename Arguments>
    void launch(const Launch& shape, Arguments arguments) const
    {
        launchWith(shape, &arguments);
    }

    /// Records what `launches` launches, without running it.
    [[nodiscard]] Graph capture(const std::function<void()>& launches) const;
    /// The seconds that one replay takes. An untimed replay goes first, so the GPU never waits for the host.
    [[nodiscard]] double time(const Graph& graph) const;
    /// Waits for the stream, and throws if a kernel failed.
    void finish() const;

private:
    using Event = Owned<CUevent, &Driver::cuEventDestroy>;

    void launchWith(const Launch& shape, void* arguments) const;

    sim::LocalGpu m_gpu;
    Count m_cacheSize = 0;
    bool m_canOverlap = false;
    Owned<CUstream, &Driver::cuStreamDestroy> m_stream;
    Event m_start;
    Event m_stop;
    std::map<std::string, Owned<CUmodule, &Driver::cuModuleUnload>> m_modules;
};

} // namespace cuda
