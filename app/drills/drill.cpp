#include "app/drills/drill.h"

#include "app/drills/calculation.h"

#include <algorithm>

namespace app {
namespace {

constexpr sim::Count kDistractors = 3;

bool farApart(double left, double right, const Unit& unit)
{
    const auto [low, high] = std::minmax({unit.shown(left), unit.shown(right)});
    return high > 1.12 * low;
}

/// `below` of them are less than the key. Empty if the calculation has too few that stand apart.
std::vector<Mistake> pickMistakes(const Calculation& calculation, sim::Count below, Dice& dice)
{
    std::vector<Mistake> left = calculation.mistakes;
    std::vector<Mistake> picked;
    sim::Count above = kDistractors - below;
    while (!left.empty()) {
        const auto next = left.begin() + dice.between(0, std::ssize(left) - 1);
        const auto apart = [&](double other) { return farApart(next->value, other, calculation.unit); };
        sim::Count& wanted = next->value < calculation.key ? below : above;
        const bool plausible = next->value >= (calculation.unit.whole ? 1 : 1e-9) && next->value <= calculation.most;
        if (wanted > 0 && plausible && apart(calculation.key) && std::ranges::all_of(picked, apart, &Mistake::value)) {
            picked.push_back(*next);
            --wanted;
        }
        left.erase(next);
    }
    return std::ssize(picked) == kDistractors ? picked : std::vector<Mistake>();
}

Question toQuestion(const Drill& drill, const Calculation& calculation, const std::vector<Mistake>& mistakes)
{
    const std::string key = calculation.unit(calculation.key);
    Question question = outlineOf(drill);
    question.stem = calculation.stem;
    question.options.push_back(
        {.id = "key", .text = key, .why = fmt::format("{} = {}.", calculation.working, key), .correct = true});
    for (const Mistake& mistake : mistakes) {
        question.options.push_back({.id = mistake.id, .text = calculation.unit(mistake.value), .why = mistake.why});
    }
    return question;
}

} // namespace

const std::vector<Drill>& drills()
{
    static const std::vector<Drill> all = [] {
        std::vector<Drill> list;
        for (const auto group : {cacheDrills, weightDrills, speedDrills, trainingDrills, metricDrills}) {
            list.append_range(group());
        }
        return list;
    }();
    return all;
}

Question outlineOf(const Drill& drill)
{
    return {.id = std::string(drill.id),
            .objective = std::string(drill.objective),
            .domain = domainOf(drill.objective),
            .difficulty = "medium",
            .trap = std::string(drill.trap),
            .trapKind = &*std::ranges::find(kTrapKinds, "miscount", &TrapKind::id),
            .explanation = fmt::format("The formula is {}. {}", drill.formula, drill.principle),
            .sources = {std::string(drill.source)},
            .reviewed = QDate(2027, 1, 4),
            .drill = &drill};
}

Question drawQuestion(const Drill& drill, std::uint32_t seed)
{
    constexpr int kTriesForARank = 6;
    constexpr int kMostTries = 1000;
    // With the id mixed in, drills that share a seed do not share a model, nor the rank of their keys.
    Dice dice(std::ranges::fold_left(drill.id, seed,
                                     [](std::uint32_t mixed, unsigned char letter) { return 31 * mixed + letter; }));
    // The key's rank is drawn first, so that "pick a middle value" gains as little as the mistakes allow.
    sim::Count below = 0;
    for (int attempt = 0; attempt < kMostTries; ++attempt) {
        below = attempt % kTriesForARank == 0 ? dice.between(0, kDistractors) : below;
        if (const auto calculation = drill.draw(dice)) {
            if (const auto mistakes = pickMistakes(*calculation, below, dice); !mistakes.empty()) {
                return toQuestion(drill, *calculation, mistakes);
            }
        }
    }
    throw std::logic_error(fmt::format("The drill {} draws no values that make a question.", drill.id));
}

} // namespace app
