#pragma once

#include <cstdint>
#include <span>

namespace sim::cpu {

/// Processors differ in which way of reading is fastest, so the ceiling is the best of several.
constexpr int kReadPatterns = 4;

/// Reads every byte, a multiple of 256 of them, and returns a checksum.
std::int32_t readAll(std::span<const std::uint8_t> bytes, int pattern);

/// The instructions that the kernels use on this processor.
const char* instructionSet();

} // namespace sim::cpu
