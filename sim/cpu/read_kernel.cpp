#include "sim/cpu/read_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/read_kernel.cpp"
#include <hwy/foreach_target.h> // Before any other Highway header.

#include "sim/cpu/vector_ops-inl.h"

#include <algorithm>
#include <array>
#include <functional>

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {
namespace {

template <std::size_t Streams, typename Prefetch>
HWY_INLINE std::int32_t readStreams(std::span<const std::uint8_t> bytes, Prefetch ahead)
{
    constexpr std::size_t kLine = 64;
    const std::size_t length = bytes.size() / Streams / kLine * kLine;
    Ints sum = hn::Zero(kInts);
    for (std::size_t line = 0; line < length; line += kLine) {
        HWY_UNROLL(4)
        for (std::size_t stream = 0; stream < Streams; ++stream) {
            const std::uint8_t* from = bytes.data() + stream * length + line;
            ahead(from);
            HWY_UNROLL(4)
            for (std::size_t at = 0; at < kLine; at += sizeof(Ints)) {
                sum = sum + hn::BitCast(kInts, hn::Load(kBytes, from + at));
            }
        }
    }
    // The sum wraps, which SumOfLanes may not do.
    std::array<std::int32_t, sizeof(Ints) / sizeof(std::int32_t)> lanes{};
    hn::StoreU(sum, kInts, lanes.data());
    return static_cast<std::int32_t>(std::ranges::fold_left(lanes, std::int64_t{0}, std::plus()));
}

std::int32_t readAll(std::span<const std::uint8_t> bytes, int pattern)
{
    switch (pattern) {
    case 0:
        return readStreams<1>(bytes, [](const void* from) HWY_ATTR { prefetch<Into::FirstLevel>(from, 4096); });
    case 1:
        return readStreams<1>(bytes, [](const void* from) HWY_ATTR { prefetch<Into::SecondLevel>(from, 4096); });
    case 2:
        return readStreams<4>(bytes, [](const void* from) HWY_ATTR { prefetch<Into::SecondLevel>(from, 2048); });
    default:
        return readStreams<4>(bytes, [](const void*) {});
    }
}

const char* instructionSet()
{
    switch (HWY_TARGET) {
    case HWY_AVX3_DL:
        return "AVX-512 VNNI";
    case HWY_AVX3:
        return "AVX-512";
    case HWY_EMU128:
        return "no vector instructions";
    default:
        return hwy::TargetName(HWY_TARGET);
    }
}

} // namespace
} // namespace sim::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sim::cpu {

HWY_EXPORT(readAll);
HWY_EXPORT(instructionSet);

std::int32_t readAll(std::span<const std::uint8_t> bytes, int pattern)
{
    return HWY_DYNAMIC_DISPATCH(readAll)(bytes, pattern);
}

const char* instructionSet()
{
    return HWY_DYNAMIC_DISPATCH(instructionSet)();
}

} // namespace sim::cpu
#endif
