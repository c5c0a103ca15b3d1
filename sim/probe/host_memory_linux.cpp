#include "sim/probe/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <string>

namespace sim {
namespace {

/// The value of a "Name: 123 kB" line.
Bytes readKib(const char* path, const std::string& name)
{
    std::ifstream file(path);
    for (std::string word; file >> word;) {
        if (Bytes kib = 0; word == name && file >> kib) {
            return kib * kKib;
        }
    }
    return 0;
}

} // namespace

Bytes freeHostMemory()
{
    const Bytes available = readKib("/proc/meminfo", "MemAvailable:");
    Bytes containerLimit = 0;
    return std::ifstream("/sys/fs/cgroup/memory.max") >> containerLimit ? std::min(available, containerLimit)
                                                                        : available;
}

Bytes residentMemory()
{
    return readKib("/proc/self/status", "VmRSS:");
}

Bytes level3CacheSize()
{
    // Keyed by the cores that share each cache, so that each counts once.
    std::map<std::string, Bytes> caches;
    for (long cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); ++cpu) {
        const std::string folder = "/sys/devices/system/cpu/cpu" + std::to_string(cpu) + "/cache/index3/";
        std::string sharers;
        std::ifstream(folder + "shared_cpu_list") >> sharers;
        std::ifstream(folder + "size") >> caches[sharers];
    }
    Bytes total = 0;
    for (const auto& [sharers, kib] : caches) {
        total += kib * kKib;
    }
    return total;
}

void PageReleaser::operator()(std::uint8_t* pages) const
{
    munmap(pages, size);
}

Pages allocatePages(std::size_t size)
{
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc();
    }
    madvise(pages, size, MADV_HUGEPAGE);
    return {static_cast<std::uint8_t*>(pages), PageReleaser{size}};
}

} // namespace sim
