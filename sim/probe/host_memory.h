#pragma once

#include "sim/units.h"

#include <cstddef>
#include <memory>

// What the operating system says about this process's memory.
namespace sim {

/// Memory that a new allocation could take without swapping, within any container limit.
Bytes freeHostMemory();
Bytes residentMemory();
/// Over all cores; 0 if the system does not say.
Bytes level3CacheSize();

struct PageReleaser {
    std::size_t size = 0;
    void operator()(std::uint8_t* pages) const;
};
using Pages = std::unique_ptr<std::uint8_t, PageReleaser>;

/// Zeroed pages straight from the system, so that they show in `residentMemory` once touched. Throws std::bad_alloc.
Pages allocatePages(std::size_t size);

} // namespace sim
