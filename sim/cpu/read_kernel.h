#pragma once

#include <cstdint>
#include <span>

namespace sim::cpu {

/// Reads every whole 256 bytes of `bytes`, which must be aligned to 64, as 1 or 4 `streams` side by side.
/// Returns a checksum, so that the reads cannot be left out.
std::int32_t readAll(std::span<const std::uint8_t> bytes, int streams);

/// The instruction set that the kernels chose on this processor.
const char* instructionSet();

} // namespace sim::cpu
