#include "app/lessons/challenge.h"

#include "app/bank/trial.h"
#include "app/lessons/chart.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace app {
namespace {

sim::Verdict notYet(const std::string& reason)
{
    return {sim::Tone::Bad, "Not yet. " + reason, ""};
}

sim::Verdict markSpeed(const Step& challenge, const sim::Scenario& attempt)
{
    const Pace pace = paceOf(challenge.situation, attempt);
    const auto& [leastRate, mostMs] = challenge.target;
    const std::string figures =
        fmt::format("{} tokens a second, {} between tokens", sim::formatRounded(pace.tokensPerSecond),
                    sim::formatSeconds(pace.tokenSeconds));
    if (!pace.runs) {
        return notYet("Does not fit in memory");
    }
    if (leastRate && pace.tokensPerSecond < sim::real(*leastRate)) {
        return notYet("Too few tokens: " + figures);
    }
    if (mostMs && pace.tokenSeconds * 1e3 > sim::real(*mostMs)) {
        return notYet("Each stream is too slow: " + figures);
    }
    return {sim::Tone::Good, "Solved: " + figures, ""};
}

} // namespace

sim::Verdict markChallenge(const Step& challenge, const sim::Scenario& attempt)
{
    const Situation& situation = challenge.situation;
    sim::Scenario allowed = situation.scenario;
    for (const sim::FieldId id : challenge.sliders) {
        sim::field(id).copy(attempt, allowed);
    }
    if (const auto others = sim::differences(allowed, attempt); !others.empty()) {
        return notYet(sim::field(others.front()).label + " may not change");
    }
    const sim::Verdict verdict = verdictOf(situation, attempt);
    if (verdict.tone == sim::Tone::Bad || verdict.tone == sim::Tone::RuledOut) {
        return notYet(verdict.headline);
    }
    if (challenge.target.tokensPerSecond || challenge.target.tokenMs) {
        return markSpeed(challenge, attempt);
    }
    return {sim::Tone::Good, "Solved. " + verdict.headline, ""};
}

std::vector<std::string> challengeFaults(const Step& challenge)
{
    std::vector<std::string> faults;
    const sim::Scenario& start = challenge.situation.scenario;
    if (markChallenge(challenge, start).tone == sim::Tone::Good) {
        faults.emplace_back("the challenge is solved before anything is changed");
    }
    if (const sim::Verdict mark = markChallenge(challenge, challenge.after.value_or(start));
        mark.tone != sim::Tone::Good) {
        faults.push_back("its solution is marked " + sim::inQuotes(mark.headline));
    }
    return faults;
}

std::string rulesOf(const Step& challenge)
{
    std::vector<std::string> rules{"fit in memory"};
    if (const auto rate = challenge.target.tokensPerSecond) {
        rules.push_back(fmt::format("give at least {} tokens a second", sim::formatCount(*rate)));
    }
    if (const auto most = challenge.target.tokenMs) {
        rules.push_back(fmt::format("take at most {} ms between tokens", sim::formatCount(*most)));
    }
    return fmt::format("It must {}.", sim::listed(rules, "and"));
}

} // namespace app
