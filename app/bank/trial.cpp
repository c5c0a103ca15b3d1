#include "app/bank/trial.h"

#include "sim/limits.h"
#include "sim/text.h"
#include "sim/train/training.h"

#include <fmt/format.h>

#include <deque>
#include <mutex>

namespace app {
namespace {

std::string memoryOutcome(const Question& question, const Situation& situation, const sim::Scenario& changed,
                          bool isKey)
{
    const sim::Stack before = memoryOf(situation, situation.scenario);
    const sim::Stack after = memoryOf(situation, changed);
    std::string verdict = before.fits ? "over" : "still over";
    if (after.fits) {
        verdict = "fits";
    } else if (const auto together = withAllKeys(question); isKey && together && memoryOf(situation, *together).fits) {
        verdict = question.keys().size() == 2 ? "fits with the other key" : "fits with the other keys";
    }
    return fmt::format("{} → {} GiB · {}", sim::formatNumber(before.total() / sim::kGib, 1),
                       sim::formatNumber(after.total() / sim::kGib, 1), verdict);
}

std::string speedOutcome(const Situation& situation, const sim::Scenario& changed)
{
    const Pace before = paceOf(situation, situation.scenario);
    const Pace after = paceOf(situation, changed);
    if (!after.runs) {
        return "Does not fit in memory";
    }
    const auto change = [&](double Pace::* figure, auto format, const char* unit) {
        return fmt::format("{} → {} {}", before.runs ? format(before.*figure) : "No room", format(after.*figure), unit);
    };
    switch (situation.focus) {
    case Focus::Latency:
        return change(&Pace::tokenSeconds, sim::formatSeconds, "between tokens");
    case Focus::FirstToken:
        return change(&Pace::firstTokenSeconds, sim::formatSeconds, "to the first token");
    default:
        return change(&Pace::tokensPerSecond, sim::formatRounded, "tokens a second");
    }
}

} // namespace

std::optional<std::string> whyFixed(const Situation& situation, const sim::Scenario& scenario)
{
    for (const auto& [id, reason] : situation.fixed) {
        if (sim::field(id).get(scenario) != sim::field(id).get(situation.scenario)) {
            return reason;
        }
    }
    return std::nullopt;
}

std::optional<std::string> whyRuledOut(const Situation& situation, const sim::Scenario& scenario)
{
    if (auto reason = whyFixed(situation, scenario)) {
        return reason;
    }
    return situation.focus == Focus::Training ? sim::trainingObstacle(scenario) : sim::obstacle(scenario);
}

sim::Stack memoryOf(const Situation& situation, const sim::Scenario& scenario)
{
    return sim::stackOf(scenario, situation.use()).value_or(sim::Stack());
}

sim::ServeResult served(const sim::Scenario& scenario)
{
    // A question asks for the same few runs many times.
    constexpr std::size_t kRunsKept = 16;
    static std::mutex guard;
    static std::deque<std::pair<sim::Scenario, sim::ServeResult>> recent;
    std::unique_lock lock(guard);
    if (const auto known = std::ranges::find_if(recent, [&](const auto& run) { return run.first == scenario; });
        known != recent.end()) {
        return known->second;
    }
    lock.unlock();
    sim::ServeSetup setup = sim::serveSetup(scenario);
    setup.requests = sim::requestsToFill(setup);
    const sim::ServeResult result = sim::serve(setup).value_or(sim::ServeResult());
    lock.lock();
    recent.emplace_front(scenario, result);
    recent.resize(std::min(recent.size(), kRunsKept));
    return result;
}

Pace paceOf(const Situation& situation, const sim::Scenario& scenario)
{
    if (situation.focus == Focus::Serving) {
        const sim::ServeResult run = served(scenario);
        return {true, run.tokensPerSecond, run.seconds / sim::real(run.steps), run.firstTokenSeconds};
    }
    const sim::Speed speed = sim::speed(scenario);
    return {speed.fits, speed.tokensPerSecond, speed.tokenSeconds, speed.firstTokenSeconds};
}

std::optional<sim::Scenario> withAllKeys(const Question& question)
{
    if (!question.situation) {
        return std::nullopt;
    }
    sim::Scenario together = question.situation->scenario;
    for (const Option& option : question.options) {
        if (!option.correct) {
            continue;
        }
        if (!option.after) {
            return std::nullopt;
        }
        sim::copyDifferences(question.situation->scenario, *option.after, together);
    }
    return sim::stackOf(together, question.situation->use()) ? std::optional(together) : std::nullopt;
}

std::optional<sim::Experiment> experimentFor(const Situation& situation, const sim::Scenario& changed)
{
    const auto experiment = sim::experimentBetween(situation.scenario, changed);
    // The kernels decode, so they say nothing of training or of prompts.
    // The batch experiment shows that a batch costs little time, and says nothing of its memory.
    const bool besideThePoint = situation.focus == Focus::Training || situation.focus == Focus::FirstToken ||
                                (experiment == sim::Experiment::Batch && situation.focus == Focus::Memory);
    return besideThePoint || whyRuledOut(situation, changed) ? std::nullopt : experiment;
}

std::string outcomeOf(const Question& question, const Option& option)
{
    if (!question.situation || !option.after) {
        return option.noSlider;
    }
    const Situation& situation = *question.situation;
    if (const auto reason = whyRuledOut(situation, *option.after)) {
        return *reason;
    }
    return situation.focus == Focus::Memory || situation.focus == Focus::Training
               ? memoryOutcome(question, situation, *option.after, option.correct)
               : speedOutcome(situation, *option.after);
}

} // namespace app
