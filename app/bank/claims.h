#pragma once

#include "app/bank/question.h"

namespace app {

/// Where a question contradicts itself or the simulator, in words.
std::vector<std::string> contradictions(const Question& question);

} // namespace app
