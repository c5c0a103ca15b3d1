#include "sim/cpu/cpu_device.h"

#include "sim/cpu/cpu_workload.h"
#include "sim/cpu/read_kernel.h"
#include "sim/text.h"

#include <fmt/format.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <array>
#include <bit>

namespace sim::cpu {
namespace {

std::string processorName()
{
#ifdef __x86_64__
    constexpr unsigned kFirstNameLeaf = 0x8000'0002;
    std::array<std::array<unsigned, 4>, 3> words{};
    for (unsigned leaf = 0; leaf < words.size(); ++leaf) {
        auto& [a, b, c, d] = words[leaf];
        __get_cpuid(kFirstNameLeaf + leaf, &a, &b, &c, &d);
    }
    const auto letters = std::bit_cast<std::array<char, sizeof words>>(words);
    const std::string name(letters.begin(), std::ranges::find(letters, '\0'));
    if (const auto first = name.find_first_not_of(' '); first != std::string::npos) {
        return name.substr(first, name.find_last_not_of(' ') + 1 - first);
    }
#endif
    return "CPU";
}

int availableCores()
{
    int cores = 0;
#pragma omp parallel reduction(+ : cores)
    ++cores;
    return cores;
}

class CpuDevice final : public Device {
public:
    explicit CpuDevice(int threads) : m_threads(threads) {}

    [[nodiscard]] DeviceInfo describe() const override
    {
        const Bytes cache = level3CacheSize();
        return {.name = fmt::format("{} ({}, {})", processorName(), counted(m_threads, "thread"), instructionSet()),
                .freeMemory = freeHostMemory(),
                .cacheSize = cache,
                .workingSet = std::max(512 * kMib, 4 * cache)};
    }

    std::unique_ptr<KernelWorkload> load(AnyProblem problem, Count copies) override
    {
        return std::visit([&](const auto* each) { return makeWorkload(*each, copies, m_threads); }, problem);
    }

private:
    int m_threads;
};

} // namespace

std::unique_ptr<Device> openCpu(Count threads)
{
    return std::make_unique<CpuDevice>(threads > 0 ? static_cast<int>(threads) : availableCores());
}

} // namespace sim::cpu
