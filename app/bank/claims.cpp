#include "app/bank/claims.h"

#include "app/bank/trial.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace app {
namespace {

/// A smaller change counts as none.
constexpr double kNoticeable = 0.01;

using Problems = std::vector<std::string>;

Trend trend(double before, double after)
{
    if (std::abs(after / before - 1) < kNoticeable) {
        return Trend::Same;
    }
    return after < before ? Trend::Lower : Trend::Higher;
}

const char* word(Trend which)
{
    return std::array{"lower", "same", "higher"}.at(std::to_underlying(which));
}

const char* word(bool holds)
{
    return holds ? "true" : "false";
}

void checkClaims(const std::string& who, const Claims& claims, const Situation& situation, const sim::Scenario& after,
                 Problems& problems)
{
    const auto check = [&](const char* key, const auto& claim, auto found) {
        if (claim && *claim != found) {
            problems.push_back(
                fmt::format("{} expects {} = {}, but the simulator gives {}", who, key, word(*claim), word(found)));
        }
    };
    const sim::Stack memory = memoryOf(situation, after);
    const bool allowed = !whyRuledOut(situation, after);
    check("allowed", claims.allowed, allowed);
    check("fits", claims.fits, memory.fits && allowed);
    check("memory", claims.memory, trend(memoryOf(situation, situation.scenario).total(), memory.total()));
    if (!claims.speed && !claims.latency && !claims.firstToken) {
        return;
    }
    if (situation.focus == Focus::Training) {
        problems.push_back(who + " expects a speed, which the simulator does not give for training");
        return;
    }
    const Pace was = paceOf(situation, situation.scenario);
    const Pace is = paceOf(situation, after);
    if (!was.runs || !is.runs) {
        problems.push_back(who + " compares speeds, but one of the two set-ups cannot hold a single request");
        return;
    }
    check("speed", claims.speed, trend(was.tokensPerSecond, is.tokensPerSecond));
    check("latency", claims.latency, trend(was.tokenSeconds, is.tokenSeconds));
    check("first_token", claims.firstToken, trend(was.firstTokenSeconds, is.firstTokenSeconds));
}

} // namespace

Problems contradictions(const Question& question)
{
    Problems problems;
    if (!question.situation) {
        return problems;
    }
    const Situation& situation = *question.situation;
    for (const Option& option : question.options) {
        if (!option.after) {
            continue;
        }
        const std::string who = "option " + sim::inQuotes(option.id);
        checkClaims(who, option.claims, situation, *option.after, problems);
        if (const auto reason = whyRuledOut(situation, *option.after); reason && option.correct) {
            problems.push_back(fmt::format("{} is a key, but the situation rules it out: {}", who, *reason));
        }
    }
    if (const auto together = withAllKeys(question)) {
        checkClaims("the question", question.keysTogether, situation, *together, problems);
    }
    return problems;
}

} // namespace app
