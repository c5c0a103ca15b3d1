// Vector steps that the CPU kernels share. Highway includes this file once for each instruction set.
#if defined(HEADROOM_VECTOR_OPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEADROOM_VECTOR_OPS_INL_H
#undef HEADROOM_VECTOR_OPS_INL_H
#else
#define HEADROOM_VECTOR_OPS_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bit>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace sim::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using ByteTag = hn::Repartition<std::uint8_t, FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using ByteVector = hn::Vec<ByteTag>;

constexpr FloatTag kFloats;
constexpr IntTag kInts;
constexpr ByteTag kBytes;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
constexpr int kRegisters = kLanes == 16 ? 32 : 16;

HWY_INLINE Floats loadHalves(const void* halves)
{
    const hn::Rebind<std::uint16_t, FloatTag> bits;
    const hn::Rebind<hwy::float16_t, FloatTag> tag;
    return hn::PromoteTo(kFloats, hn::BitCast(tag, hn::LoadU(bits, static_cast<const std::uint16_t*>(halves))));
}

/// Fills a vector with copies of the `Word` at `from`.
template <typename Word, typename Tag>
HWY_INLINE hn::Vec<Tag> broadcast(Tag tag, const void* from)
{
    Word word;
    std::memcpy(&word, from, sizeof word);
    return hn::BitCast(tag, hn::Set(hn::Repartition<Word, Tag>(), word));
}

HWY_INLINE float largestLane(Floats values)
{
    return hn::GetLane(hn::MaxOfLanes(kFloats, values));
}

enum class Into { FirstLevel, SecondLevel };

/// Asks for the line `ahead` bytes on. That may lie past the data, which a prefetch allows and a pointer does not.
/// Fetching into the second-level cache holds up better when another thread shares the core.
template <Into Cache = Into::SecondLevel>
HWY_INLINE void prefetch(const void* from, std::ptrdiff_t ahead)
{
    const auto* line = std::bit_cast<const std::uint8_t*>(std::bit_cast<std::intptr_t>(from) + ahead);
#ifdef __GNUC__
    __builtin_prefetch(line, 0, Cache == Into::FirstLevel ? 3 : 2);
#else
    hwy::Prefetch(line);
#endif
}

} // namespace sim::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
