#include "app/lessons/step_reader.h"

#include "app/bank/figures.h"
#include "app/bank/own_file.h"
#include "app/bank/trial.h"
#include "app/toml_fields.h"
#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <sstream>

namespace app {
namespace {

std::vector<std::string> keysOf(StepKind kind)
{
    switch (kind) {
    case StepKind::Question:
        return {"kind", "notes", "question", "seed", "own"};
    case StepKind::Lab:
        return {"kind", "title", "ask", "text", "notes", "scenario", "focus", "change", "expect"};
    case StepKind::Challenge:
        return {"kind",  "title",   "ask",      "text",         "notes",   "scenario",
                "focus", "sliders", "solution", "tokens_per_s", "token_ms"};
    case StepKind::Measure:
        return {"kind", "title", "text", "notes", "scenario", "experiment", "result"};
    default:
        return {"kind", "title", "text", "notes", "scenario", "focus", "change"};
    }
}

std::size_t requiredChoice(const TomlFields& table, const char* key, const std::vector<std::string>& choices)
{
    const auto index = table.choice(key, choices);
    if (!index) {
        table.fail(key, "this is missing; it is one of " + sim::listed(choices));
    }
    return *index;
}

/// Runs `read`, and puts the key's line and name before the message of its InputError.
template <typename Read>
auto readAt(const TomlFields& table, const char* key, Read read)
{
    try {
        return read();
    } catch (const sim::InputError& error) {
        table.fail(key, error.what());
    }
}

Question readItsQuestion(const TomlFields& table, const Library& library)
{
    if (table.has("own")) {
        return readAt(table, "own", [&] { return asShown(readPassage({1, table.text("own")})); });
    }
    const std::string id = table.text("question");
    const Entry* entry = library.find(id);
    if (entry == nullptr) {
        table.fail("question", "there is no question with the id " + sim::inQuotes(id));
    }
    return questionOf(*entry, static_cast<std::uint32_t>(table.number("seed").value_or(1)));
}

void readChallenge(const TomlFields& table, Step& step)
{
    for (const std::string& key : table.texts("sliders")) {
        const sim::Field* field = sim::findField(key);
        if (field == nullptr || !field->position || !field->usedIn(step.situation.use())) {
            table.fail("sliders", sim::inQuotes(key) + " is not a slider of this scenario");
        }
        step.sliders.push_back(field->id);
    }
    for (const char* key : {"sliders", "solution"}) {
        if (!table.has(key) || step.sliders.empty()) {
            table.fail(key, "this is missing");
        }
    }
    for (const char* key : {"tokens_per_s", "token_ms"}) {
        if (table.has(key) && (table.number(key) < 1 || step.situation.focus == Focus::Training)) {
            table.fail(key, "this must be above zero, and training has no speed");
        }
    }
    step.target = {table.number("tokens_per_s"), table.number("token_ms")};
}

void readMeasurement(const TomlFields& table, Step& step)
{
    if (table.has("result")) {
        const std::string json = table.text("result");
        step.result = readAt(table, "result", [&] { return sim::parseReport(json); });
        step.experiment = sim::experimentIn(*step.result).value_or(step.experiment);
        return;
    }
    auto keys = sim::kExperiments | std::views::transform(&sim::ExperimentInfo::key) |
                std::ranges::to<std::vector<std::string>>();
    step.experiment = sim::kExperiments.at(requiredChoice(table, "experiment", keys)).experiment;
    readAt(table, "experiment", [&] { return sim::planExperiment(step.experiment, step.situation.scenario); });
}

/// A text without braces, or in a step without a scenario, stays as it was typed.
std::string readWords(const TomlFields& table, const char* key, const Step& step)
{
    std::string text = table.optionalText(key);
    if (text.size() > kLongestStepText) {
        table.fail(key, fmt::format("this is longer than {} bytes", sim::formatCount(kLongestStepText)));
    }
    if (!table.has("scenario") || !text.contains('{')) {
        return text;
    }
    Question carrier = asQuestion(step);
    carrier.stem = text;
    readAt(table, key, [&] { fillAskedFigures(carrier); });
    return carrier.stem;
}

} // namespace

Step readStep(const toml::table& table, const Library& library)
{
    const TomlFields fields(table);
    Step step{.kind =
                  static_cast<StepKind>(requiredChoice(fields, "kind", {kStepKinds.begin(), kStepKinds.end() - 1}))};
    fields.allowOnly(keysOf(step.kind));
    const QDir folder(":/");
    if (const auto situation = readSituation(fields, folder, Rules::Own)) {
        const char* changeKey = step.kind == StepKind::Challenge ? "solution" : "change";
        step.situation = *situation;
        step.after = readScenario(fields, changeKey, step.situation, folder, Rules::Own);
        step.claims = readClaims(fields);
        if (!step.after && fields.has("expect")) {
            fields.fail("expect", "this needs a change to check");
        }
    } else if (step.kind == StepKind::Lab || step.kind == StepKind::Challenge || fields.has("change")) {
        fields.fail("scenario", "this is missing");
    }
    if (step.kind == StepKind::Question) {
        step.question = readItsQuestion(fields, library);
    } else if (step.kind == StepKind::Challenge) {
        readChallenge(fields, step);
    } else if (step.kind == StepKind::Measure) {
        readMeasurement(fields, step);
    }
    step.title = readWords(fields, "title", step);
    step.ask = readWords(fields, "ask", step);
    step.text = readWords(fields, "text", step);
    step.notes = readWords(fields, "notes", step);
    step.source = stepSource(table);
    return step;
}

std::string stepSource(const toml::table& table)
{
    // With each text on one line, only a step starts a line with [[step]], so a damaged file can be cut there.
    toml::table step = table;
    step.is_inline(false);
    toml::array steps;
    steps.push_back(std::move(step));
    const toml::table document{{"step", std::move(steps)}};
    std::ostringstream text;
    text << toml::toml_formatter(document, toml::format_flags::allow_unicode_strings) << '\n';
    return std::move(text).str();
}

Question asQuestion(const Step& step)
{
    return {.situation = step.situation, .options = {{.id = "after", .after = step.after, .claims = step.claims}}};
}

} // namespace app
