#include "sim/probe/host_memory.h"

#include <windows.h>

#include <psapi.h>

#include <vector>

namespace sim {

Bytes freeHostMemory()
{
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&status);
    return static_cast<Bytes>(status.ullAvailPhys);
}

Bytes residentMemory()
{
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<Bytes>(counters.WorkingSetSize);
}

Bytes level3CacheSize()
{
    DWORD size = 0;
    GetLogicalProcessorInformation(nullptr, &size);
    std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> entries(size / sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
    GetLogicalProcessorInformation(entries.data(), &size);
    Bytes total = 0;
    for (const auto& entry : entries) {
        if (entry.Relationship == RelationCache && entry.Cache.Level == 3) {
            total += entry.Cache.Size;
        }
    }
    return total;
}

void PageReleaser::operator()(std::uint8_t* pages) const
{
    VirtualFree(pages, 0, MEM_RELEASE);
}

Pages allocatePages(std::size_t size)
{
    void* pages = VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (pages == nullptr) {
        throw std::bad_alloc();
    }
    return {static_cast<std::uint8_t*>(pages), PageReleaser{size}};
}

} // namespace sim
