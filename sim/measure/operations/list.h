#pragma once

#include <array>

namespace sim {

struct Operation;

extern const Operation kGemv;
extern const Operation kPagedKv;

/// The probes' commands, `headroom-cli measure` and the result file all follow this list.
inline constexpr std::array kOperations{&kGemv, &kPagedKv};

} // namespace sim
