#pragma once

#include "sim/explain/advice.h"
#include "sim/explain/verdict.h"
#include "sim/train/training.h"

// A training budget in words.
namespace sim {

Verdict trainingVerdict(const Scenario& scenario, const TrainingBudget& budget);

/// For a scenario that has a `layoutProblem`.
Verdict layoutVerdict(const Scenario& scenario);

/// The working behind a part, in a line that a learner can check by hand.
std::string partArithmetic(TrainingPart part, const Scenario& scenario, const TrainingBudget& budget);
std::string usableArithmetic(const Scenario& scenario, const TrainingBudget& budget);

/// For any field that training uses, even under a `layoutProblem`.
Advice trainingAdviceOn(FieldId slider, const Scenario& scenario);

} // namespace sim
