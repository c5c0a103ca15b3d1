#pragma once

#include "app/lessons/lesson.h"
#include "sim/explain/verdict.h"

namespace app {

/// The simulator's mark for an attempt at a challenge. Its tone is good only if the challenge is met.
sim::Verdict markChallenge(const Step& challenge, const sim::Scenario& attempt);

/// Why it is no challenge: it starts solved, or its solution does not solve it.
std::vector<std::string> challengeFaults(const Step& challenge);

/// "It must fit in memory and give at least 900 tokens a second."
std::string rulesOf(const Step& challenge);

} // namespace app
