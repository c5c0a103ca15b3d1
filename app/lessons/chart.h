#pragma once

#include "app/bank/question.h"
#include "sim/explain/verdict.h"
#include "sim/measure/report.h"

// What a slide or a handout draws: a few bars of one quantity.
namespace app {

/// What the bars are made of, and so their colours.
enum class Parts { Memory, Training, StepTime, Weights, Kv, Plain };

struct ChartBar {
    std::string name;
    std::vector<double> values; ///< One for each part; none for a set-up that cannot run.
    std::string figure;
    std::optional<double> limit;
};

struct Chart {
    Parts parts = Parts::Plain;
    std::string title;
    std::vector<ChartBar> bars;
    std::string limitName;
    std::string origin;    ///< "Simulated: ..." or "Measured on ...".
    bool isChange = false; ///< The later bars are changes to the first, and may grow out of it.
};

struct NamedScenario {
    std::string name;
    sim::Scenario scenario;
};

/// The situation by its focus, and then each change to it.
Chart chartOf(const Situation& situation, const std::vector<NamedScenario>& cases);
Chart chartOf(const sim::Report& report);

/// The question as asked, with each key that has a change, and with all of them where they can be made together.
std::vector<NamedScenario> keyCases(const Question& question, const Situation& situation);

sim::Verdict verdictOf(const Situation& situation, const sim::Scenario& scenario);

/// "Llama-3.1-8B (FP16) on L40S, 32 × 8,192 tokens".
std::string setUpOf(const Situation& situation, const sim::Scenario& scenario);
/// The settings that differ, without those that only follow another.
std::vector<sim::FieldId> changedFields(const sim::Scenario& before, const sim::Scenario& after);
/// "Weight precision FP16 → INT4; Batch 1 → 8".
std::string changeOf(const sim::Scenario& before, const sim::Scenario& after);

/// The sliders that say most about a focus.
std::vector<sim::FieldId> slidersFor(Focus focus);

} // namespace app
