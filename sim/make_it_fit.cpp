#include "sim/make_it_fit.h"

#include "sim/limits.h"
#include "sim/sweep.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <ranges>

namespace sim {
namespace {

constexpr std::size_t kMostRemedies = 7;
/// A shorter limit would fit, and be of no use.
constexpr Count kShortestSeq = 128;

/// A setting that can save memory.
struct Lever {
    FieldId id;
    const char* cost;
    std::vector<std::string> values; ///< Mildest first.
};

/// Within a remedy, the levers that come last are the first to be eased.
std::vector<Lever> leversFor(Use use)
{
    using enum FieldId;
    if (use == Use::Training) {
        return {{FlashAttention, "It needs a kernel that supports the model, and changes no result."},
                {Recompute, "The backward pass repeats work: about 7% more time if selective, and 39% if full."},
                {Zero, "GPUs exchange what they no longer hold, most of all at stage 3."},
                {Method, "Only adapters learn, and the base weights stay frozen."},
                {Gpus, "It takes more GPUs."},
                {Tp, "It takes more GPUs, with a fast link between them."},
                {Gpu, "It takes a larger GPU."},
                {Batch, "The same effective batch takes more steps of gradient accumulation."},
                {Seq, "Longer examples are cut short."}};
    }
    return {{Block, "Attention reads through a block table, which costs little."},
            {Kv, "Keys and values are rounded, so accuracy must be tested."},
            {Weights, "Weights are rounded, so accuracy must be tested."},
            {Tp, "It takes more GPUs, which communicate in every layer."},
            {Gpu, "It takes a larger GPU."},
            {Batch, "Fewer requests run at once, and the rest wait."},
            {Seq, "Longer conversations are cut short."}};
}

std::vector<std::string> largerGpus(const Scenario& scenario)
{
    std::vector<Gpu> larger;
    std::ranges::copy_if(gpus(), std::back_inserter(larger), [&](const Gpu& gpu) {
        return gpu.memory > scenario.gpu.memory && gpu.computeCapability >= scenario.gpu.computeCapability;
    });
    std::ranges::stable_sort(larger, {}, &Gpu::memory);
    std::vector<std::string> ids;
    std::ranges::transform(larger, std::back_inserter(ids), &Gpu::id);
    return ids;
}

std::vector<std::string> valuesOf(FieldId id, const Scenario& scenario)
{
    switch (id) {
    case FieldId::Gpu:
        return largerGpus(scenario);
    case FieldId::Block:
        return {scenario.blockSize() == kNoPaging ? "32" : "16"};
    case FieldId::FlashAttention:
        return {"on"};
    case FieldId::Batch:
        return {"1"};
    case FieldId::Seq:
        return {std::to_string(std::min(scenario.seq, kShortestSeq))};
    default:
        break;
    }
    // The stops further right that the GPU, the model and the situation allow.
    const Field& slider = field(id);
    std::vector<std::string> values;
    std::ranges::copy_if(slider.stops, std::back_inserter(values), [&](const std::string& stop) {
        const Scenario moved = slider.with(scenario, stop);
        const bool available = moved.trainingGpus() <= moved.gpusAvailable.value_or(INT64_MAX);
        const bool supported = moved.gpu.supports(id == FieldId::Kv ? moved.kv : moved.weights);
        return slider.position(moved) > slider.position(scenario) &&
               (id == FieldId::Tp || id == FieldId::Gpus ? available && !tpProblem(moved) : supported);
    });
    return values;
}

class Search {
public:
    Search(const Scenario& scenario, Use use) : m_start(&scenario), m_use(use) {}

    [[nodiscard]] bool fits(const Scenario& scenario) const { return stackOf(scenario, m_use).value_or(Stack()).fits; }

    /// Pulls every lever all the way and, if that fits, eases each as far as it can.
    [[nodiscard]] std::optional<Remedy> pull(const std::vector<Lever>& levers) const
    {
        Scenario scenario = *m_start;
        for (const Lever& lever : levers) {
            field(lever.id).set(scenario, lever.values.back());
        }
        if (!fits(scenario)) {
            return std::nullopt;
        }
        std::ranges::for_each(levers.rbegin(), levers.rend(), [&](const Lever& lever) { ease(lever, scenario); });
        Remedy remedy{scenario};
        for (const Lever& lever : levers) {
            const Field& setting = field(lever.id);
            remedy.change += fmt::format("{}{}: {} → {}", remedy.change.empty() ? "" : "; ", setting.label,
                                         setting.get(*m_start), setting.get(scenario));
            remedy.cost += fmt::format("{}{}", remedy.cost.empty() ? "" : " ", lever.cost);
        }
        return remedy;
    }

private:
    void ease(const Lever& lever, Scenario& scenario) const
    {
        if (lever.id == FieldId::Batch || lever.id == FieldId::Seq) {
            Count Scenario::* member = lever.id == FieldId::Batch ? &Scenario::batch : &Scenario::seq;
            const auto values =
                std::views::iota(static_cast<int>(scenario.*member), static_cast<int>(m_start->*member) + 1);
            scenario.*member = *std::ranges::prev(std::ranges::partition_point(values, [&](int value) {
                scenario.*member = value;
                return fits(scenario);
            }));
            return;
        }
        const Field& setting = field(lever.id);
        setting.set(scenario, *std::ranges::find_if(lever.values, [&](const auto& value) {
                        return fits(setting.with(scenario, value));
                    }));
    }

    const Scenario* m_start;
    Use m_use;
};

} // namespace

std::vector<Remedy> remedies(const Scenario& scenario, Use use, const std::set<FieldId>& fixed)
{
    const Search search(scenario, use);
    if (!stackOf(scenario, use) || search.fits(scenario)) {
        return {};
    }
    std::vector<Lever> levers = leversFor(use);
    for (Lever& lever : levers) {
        lever.values = valuesOf(lever.id, scenario);
    }
    std::erase_if(levers, [&](const Lever& lever) { return lever.values.empty() || fixed.contains(lever.id); });

    // Sets of levers as bit masks, smallest first. One that holds a set that already fits has a lever to spare.
    std::vector<unsigned> sets((1U << levers.size()) - 1);
    std::ranges::iota(sets, 1U);
    std::ranges::stable_sort(sets, {}, [](unsigned set) { return std::popcount(set); });
    std::vector<unsigned> fitting;
    std::vector<Remedy> found;
    for (const unsigned set : sets) {
        if (found.size() == kMostRemedies ||
            std::ranges::any_of(fitting, [=](unsigned each) { return (set & each) == each; })) {
            continue;
        }
        std::vector<Lever> pulled;
        std::ranges::copy_if(levers, std::back_inserter(pulled),
                             [&](const Lever& each) { return (set >> (&each - levers.data()) & 1) != 0; });
        if (auto remedy = search.pull(pulled)) {
            fitting.push_back(set);
            found.push_back(std::move(*remedy));
        }
    }
    return found;
}

} // namespace sim
