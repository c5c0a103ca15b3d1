#include "app/lessons/lesson_builder.h"

#include "app/bank/question_reader.h"
#include "app/bank/trial.h"
#include "app/files.h"
#include "app/lab/scenario_table.h"
#include "app/lessons/challenge.h"
#include "app/lessons/chart.h"
#include "app/lessons/lesson_file.h"
#include "app/lessons/step_reader.h"
#include "app/toml_fields.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace app {
namespace {

/// The step is in no file yet, so a message drops its line number.
Step made(const Library& library, const toml::table& table)
{
    try {
        return readStep(table, library);
    } catch (const sim::InputError& error) {
        static const QRegularExpression place(R"(^line \d+, \S+: )");
        throw sim::InputError(QString(error.what()).remove(place).toStdString());
    }
}

toml::table tableOf(const Step& step)
{
    return *parseToml(step.source)["step"][0].as_table();
}

std::vector<sim::FieldId> slidersMoved(const Situation& start, const sim::Scenario& solution)
{
    std::vector<sim::FieldId> sliders = changedFields(start.scenario, solution);
    for (const sim::FieldId id : sliders) {
        if (const sim::Field& field = sim::field(id); !field.position || !field.usedIn(start.use())) {
            throw sim::InputError(
                field.label + " has no slider here, so the room could not change it. Set it before you pin the start.");
        }
    }
    return sliders;
}

/// The solution's own pace, in a figure that the start falls short of.
Target targetFor(const Situation& start, const sim::Scenario& solution)
{
    if (start.focus == Focus::Memory || start.focus == Focus::Training || !paceOf(start, start.scenario).runs) {
        return {};
    }
    const Pace before = paceOf(start, start.scenario);
    const Pace after = paceOf(start, solution);
    if (const double most = std::ceil(after.tokenSeconds * 1e3); after.runs && before.tokenSeconds * 1e3 > most) {
        return {.tokenMs = std::llround(most)};
    }
    const double least = std::floor(after.tokensPerSecond);
    return before.tokensPerSecond < least ? Target{.tokensPerSecond = std::llround(least)} : Target();
}

Step madeChallenge(const Library& library, toml::table table, const std::vector<sim::FieldId>& sliders,
                   const Target& target)
{
    if (sliders.empty()) {
        throw sim::InputError("A challenge needs a slider that the room may change.");
    }
    toml::array keys;
    std::ranges::for_each(sliders, [&](sim::FieldId id) { keys.push_back(sim::field(id).key); });
    table.insert_or_assign("sliders", std::move(keys));
    for (const auto& [key, value] : {std::pair("tokens_per_s", target.tokensPerSecond), {"token_ms", target.tokenMs}}) {
        table.erase(key);
        if (value) {
            table.insert(key, *value);
        }
    }
    Step step = made(library, table);
    if (const std::vector<std::string> faults = challengeFaults(step); !faults.empty()) {
        throw sim::InputError("As it stands, " + faults.front() + ". The start must fail, and the solution pass.");
    }
    return step;
}

} // namespace

Step noteStep(const Library& library)
{
    return made(library, toml::table{{"kind", "note"}});
}

Step questionStep(const Library& library, const Entry& entry, std::uint32_t seed)
{
    toml::table table{{"kind", "question"}, {"question", entry.id}};
    if (entry.drill != nullptr) {
        table.insert("seed", std::int64_t{seed});
    } else if (entry.own()) {
        table.insert("own", entry.toml.toStdString());
    }
    return made(library, table);
}

Step labStep(const Library& library, const Situation& situation, const std::optional<sim::Scenario>& after)
{
    toml::table table{{"kind", "lab"},
                      {"focus", kFocusNames.at(std::to_underlying(situation.focus))},
                      {"scenario", scenarioTable(situation.scenario)}};
    if (after) {
        // A setting that a change leaves out keeps its value, so those that follow others are spelled out.
        sim::Scenario changed = *after;
        if (situation.scenario.block) {
            changed.block = changed.blockSize();
        }
        if (situation.scenario.gpuCount) {
            changed.gpuCount = changed.trainingGpus();
        }
        table.insert("change", scenarioTable(changed));
        table.insert("ask", "What will this change do?");
    }
    return made(library, table);
}

Step measureStep(const Library& library, sim::Experiment experiment, const sim::Scenario& scenario)
{
    return made(library, toml::table{{"kind", "measure"},
                                     {"title", sim::info(experiment).question},
                                     {"experiment", sim::info(experiment).key},
                                     {"scenario", scenarioTable(scenario)}});
}

Step measureStep(const Library& library, const sim::Report& result)
{
    const auto experiment = sim::experimentIn(result);
    return made(library, toml::table{{"kind", "measure"},
                                     {"title", experiment ? sim::info(*experiment).question : "A saved measurement"},
                                     {"result", sim::toJson(result).dump()}});
}

Step challengeStep(const Library& library, const Step& lab)
{
    if (lab.kind != StepKind::Lab || !lab.after) {
        throw sim::InputError("On any tab but Measure, pin the start, and then move the sliders to a solution.");
    }
    const std::vector<sim::FieldId> sliders = slidersMoved(lab.situation, *lab.after);
    const Target target = targetFor(lab.situation, *lab.after);
    const Focus focus =
        target.tokensPerSecond && lab.situation.focus == Focus::Latency ? Focus::Speed : lab.situation.focus;
    const toml::table from = tableOf(lab);
    return madeChallenge(library,
                         toml::table{{"kind", "challenge"},
                                     {"ask", "Find a set-up that works."},
                                     {"focus", kFocusNames.at(std::to_underlying(focus))},
                                     {"scenario", *from["scenario"].as_table()},
                                     {"solution", *from["change"].as_table()}},
                         sliders, target);
}

std::vector<sim::FieldId> sliderChoices(const Step& challenge)
{
    std::set<sim::FieldId> all(challenge.sliders.begin(), challenge.sliders.end());
    std::ranges::copy_if(slidersFor(challenge.situation.focus), std::inserter(all, all.end()), [&](sim::FieldId id) {
        return sim::field(id).position && sim::field(id).usedIn(challenge.situation.use());
    });
    return {all.begin(), all.end()};
}

Step withRules(const Library& library, const Step& challenge, const std::vector<sim::FieldId>& sliders,
               const Target& target)
{
    const bool same = std::ranges::is_permutation(sliders, challenge.sliders) && target == challenge.target;
    return same ? challenge : madeChallenge(library, tableOf(challenge), sliders, target);
}

Lesson lessonOf(const Library& library, const Entries& entries, const std::string& title)
{
    if (entries.empty() || entries.size() > kMostSteps) {
        throw sim::InputError("Choose 1 to " + std::to_string(kMostSteps) +
                              " questions, with the search, the filters, or Ctrl and Shift.");
    }
    Lesson lesson{.title = title};
    for (const Entry* entry : entries) {
        lesson.steps.push_back(questionStep(library, *entry));
    }
    return lesson;
}

std::vector<std::string> wordKeysOf(const Step& step)
{
    switch (step.kind) {
    case StepKind::Damaged:
        return {};
    case StepKind::Question:
        return {"notes"};
    case StepKind::Lab:
    case StepKind::Challenge:
        return {"title", "ask", "text", "notes"};
    default:
        return {"title", "text", "notes"};
    }
}

std::string written(const Step& step, const std::string& key)
{
    return step.kind == StepKind::Damaged ? "" : tableOf(step)[key].value_or("");
}

Step reworded(const Library& library, const Step& step, const std::map<std::string, std::string>& words)
{
    toml::table table = tableOf(step);
    for (const auto& [key, text] : words) {
        table.erase(key);
        if (!toQt(text).trimmed().isEmpty()) {
            table.insert(key, text);
        }
    }
    return made(library, table);
}

} // namespace app
