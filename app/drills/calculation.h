#pragma once

#include "app/drills/drill.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <functional>
#include <random>

// What each drill is written with.
namespace app {

/// The same seed gives the same values with every compiler.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : m_random(seed) {}

    /// Both ends included.
    sim::Count between(sim::Count least, sim::Count most)
    {
        return least + static_cast<sim::Count>(m_random() % static_cast<std::uint64_t>(most - least + 1));
    }

    template <typename Value>
    Value oneOf(std::initializer_list<Value> values)
    {
        return *(values.begin() + between(0, std::ssize(values) - 1));
    }

    /// A catalogue model with 16-bit weights that `suits`, on the default GPU.
    sim::Scenario scenario(const std::function<bool(const sim::Model&)>& suits);
    const sim::Gpu& dataCentreGpu();

private:
    std::mt19937 m_random;
};

/// A dense transformer of at least a billion parameters, in which every layer attends to every token.
bool isPlain(const sim::Model& model);
/// Plain, and with fewer KV heads than query heads.
bool isGrouped(const sim::Model& model);

/// Whether a key that was worked from a stem's rounded figures is the simulator's figure, but for that rounding.
bool agrees(double key, double simulated);

struct Unit {
    double size = 1;
    const char* suffix = "";
    bool whole = false; ///< Values are rounded down.

    /// The value as it is printed. A key is worked from these, so that the stem's figures give it to the last digit.
    [[nodiscard]] double shown(double value) const;
    [[nodiscard]] std::string operator()(double value) const;
};

inline constexpr Unit kInKib{sim::kKib, " KiB"};
inline constexpr Unit kInGib{sim::kGib, " GiB"};
inline constexpr Unit kInGb{1e9, " GB"};
inline constexpr Unit kInMillions{1e6, " million"};
inline constexpr Unit kInBillions{1e9, " billion"};
inline constexpr Unit kInPercent{0.01, "%"};
inline constexpr Unit kWhole{.whole = true};
inline constexpr Unit kBare{};

/// As a stem gives them, in billions.
double shownParameters(const sim::Model& model);

/// A slip that people make, and the value that it leads to.
struct Mistake {
    const char* id;
    double value;
    const char* why;
};

struct Calculation {
    std::string stem;
    Unit unit;
    double key = 0;
    std::string working; ///< The arithmetic, up to the last equals sign.
    std::vector<Mistake> mistakes;
    double most = HUGE_VAL; ///< An answer above this is absurd, so it tempts nobody.
};

/// What a drill's `draw` gives.
using Drawn = std::optional<Calculation>;

std::vector<Drill> cacheDrills();
std::vector<Drill> weightDrills();
std::vector<Drill> speedDrills();
std::vector<Drill> trainingDrills();
std::vector<Drill> metricDrills();

} // namespace app
