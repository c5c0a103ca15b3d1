#pragma once

#include "sim/units.h"

// Several times the largest published sizes, and small enough that a parameter count fits 63 bits.
namespace sim {

constexpr Count kMostLayers = 1 << 10;
constexpr Count kMostHidden = 1 << 17;
constexpr Count kMostHeads = 1 << 11;
constexpr Count kMostHeadSize = 1 << 12;
constexpr Count kMostWidth = 1 << 20;
constexpr Count kMostExperts = 1 << 13;
constexpr Count kMostSharedExperts = 1 << 6;
constexpr Count kMostVocabulary = 1 << 22;
constexpr Count kMostPositions = Count{1} << 31;

} // namespace sim
