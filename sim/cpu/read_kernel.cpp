#include "sim/cpu/read_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/read_kernel.cpp"
#include <hwy/foreach_target.h> // Before any other Highway header.

#include "sim/cpu/vector_ops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {

std::int32_t readAll(std::span<const std::uint8_t> bytes, int streams)
{
    constexpr std::size_t kLine = 64;
    const std::size_t turns = bytes.size() / (4 * kLine);
    const std::size_t apart = streams == 1 ? kLine : turns * kLine;
    const std::size_t step = streams == 1 ? 4 * kLine : kLine;
    Ints sum = hn::Zero(kInts);
    for (std::size_t turn = 0; turn < turns; ++turn) {
        Ints lines = hn::Zero(kInts);
        HWY_UNROLL(4)
        for (std::size_t line = 0; line < 4; ++line) {
            const std::uint8_t* from = bytes.data() + turn * step + line * apart;
            prefetch(from, 4096 / (streams == 1 ? 1 : 2));
            HWY_UNROLL(4)
            for (std::size_t at = 0; at < kLine; at += sizeof(Ints)) {
                lines = lines + hn::BitCast(kInts, hn::Load(kBytes, from + at));
            }
        }
        sum = sum + lines;
    }
    return hn::GetLane(hn::SumOfLanes(kInts, sum));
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

} // namespace sim::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sim::cpu {

HWY_EXPORT(readAll);
HWY_EXPORT(instructionSet);

std::int32_t readAll(std::span<const std::uint8_t> bytes, int streams)
{
    return HWY_DYNAMIC_DISPATCH(readAll)(bytes, streams);
}

const char* instructionSet()
{
    return HWY_DYNAMIC_DISPATCH(instructionSet)();
}

} // namespace sim::cpu
#endif
