#pragma once

#include "sim/error.h"
#include "sim/measure/report.h"
#include "sim/probe/problems.h"

#include <memory>

namespace sim {

/// There is no GPU that the kernels can run on. The message names the cause.
class NoGpuError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A base for types that are held by pointer and never copied.
class Pinned {
public:
    Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned(Pinned&&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    Pinned& operator=(Pinned&&) = delete;
    virtual ~Pinned() = default;
};

/// A problem in a device's memory, in several copies so that each call finds its data outside the caches.
class KernelWorkload : public Pinned {
public:
    /// Of one copy, as the operating system or the driver reports it.
    [[nodiscard]] virtual Bytes footprint() const = 0;
    /// Runs on the last copy, into an output that was first filled with NaN.
    virtual std::vector<float> result(Count batch) = 0;
    /// The mean time of one call, over one pass through the copies.
    virtual double timeCall(Count batch) = 0;
    /// Bytes a second of doing nothing but read the copies.
    virtual double timeRead() = 0;
};

struct DeviceInfo {
    std::string name;
    bool isGpu = false;
    Bytes freeMemory = 0;
    Bytes cacheSize = 0;  ///< Of the last level.
    Bytes workingSet = 0; ///< Enough copies to leave that cache far behind.
};

class Device : public Pinned {
public:
    [[nodiscard]] virtual DeviceInfo describe() const = 0;
    /// The problem must outlive it. A workload of weights runs at any batch up to the problem's.
    virtual std::unique_ptr<KernelWorkload> load(AnyProblem problem, Count copies) = 0;
};

} // namespace sim
