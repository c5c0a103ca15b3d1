#pragma once

#include "sim/scenario.h"

#include <array>
#include <string>
#include <vector>

namespace sim {

/// The parts of a memory budget, in the order in which charts stack them.
enum class Part { Weights, Runtime, Kv, KvWaste };
inline constexpr std::array kParts{Part::Weights, Part::Runtime, Part::Kv, Part::KvWaste};

const char* partName(Part part);

/// Memory on each GPU.
struct Budget {
    Bytes weights = 0;
    Bytes runtime = 0;
    Bytes kv = 0;          ///< Holding tokens, and a hybrid's Mamba state.
    Bytes kvWaste = 0;     ///< Reserved but empty.
    Bytes kvPerToken = 0;  ///< All attention layers, before any window.
    Bytes capacity = 0;    ///< What CUDA sees, or the situation's limit if that is less.
    Bytes usable = 0;      ///< The part of the capacity that the engine will take.
    Bytes graphs = 0;      ///< CUDA graphs, which vLLM captures on top of `usable`. An estimate.
    double poolTokens = 0; ///< As the engine logs it, with no saving from windows.
    double maxBatch = 0;
    bool fits = false; ///< The load fits the pool, and breaks no limit of the situation.

    [[nodiscard]] Bytes part(Part which) const;
    /// What the load needs.
    [[nodiscard]] Bytes total() const { return weights + runtime + kv + kvWaste; }
    /// What the engine takes at start-up whatever the load, which is what nvidia-smi shows.
    [[nodiscard]] Bytes reserved() const { return usable + graphs; }
    /// Negative when the load is over.
    [[nodiscard]] Bytes headroom() const { return usable - total(); }
    /// Negative when the model itself does not fit.
    [[nodiscard]] Bytes pool() const { return usable - weights - runtime; }
};

/// Memory that is neither weights nor cache.
struct Runtime {
    Bytes activations = 0;
    Bytes libraries = 0; ///< The CUDA context and, with TP, communication buffers.
};

Runtime runtimeMemory(const Scenario& scenario);

/// The part of a card's memory that nvidia-smi lists and CUDA does not see.
constexpr Bytes kDriverShare = 0.46 * kGib;

/// What is left of a card's memory once the driver has taken its share.
Bytes visibleMemory(const Gpu& gpu);

/// Throws InputError if the model does not allow the TP degree.
Budget budget(const Scenario& scenario);

std::vector<std::string> memoryWarnings(const Scenario& scenario, const Budget& budget);

} // namespace sim
