#include "app/lessons/slide.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "app/lessons/challenge.h"
#include "sim/measure/finding.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace app {
namespace {

/// An imported question may have several keys and not say so.
bool hidesSeveralKeys(const Question& question)
{
    static const QRegularExpression saysSo(
        R"(\b(?:choose|select|pick|which) (?:the )?(?:two|three|four|all|[2-8])\b|that apply)",
        QRegularExpression::CaseInsensitiveOption);
    return question.own && question.keys().size() > 1 && !toQt(question.stem).contains(saysSo);
}

/// A wrong option has a slide only if there is something to say about it.
bool isDiscussed(const Option& option)
{
    return !option.correct && (!option.why.empty() || option.after);
}

Slide askingSlide(const Question& question, const char* caption, bool callsToAct)
{
    Slide slide{.caption = caption, .callsToAct = callsToAct, .text = question.stem, .exhibit = question.exhibit};
    for (const Option& option : question.options) {
        slide.choices.push_back({letterOf(slide.choices.size()), option.text});
    }
    slide.settings = hidesSeveralKeys(question) ? "More than one option is right." : "";
    return slide;
}

Choice revealed(const Question& question, std::size_t index)
{
    const Option& option = question.options.at(index);
    return {letterOf(index), option.text, option.correct ? Mark::Key : Mark::Wrong, option.why,
            option.after ? "Simulated: " + outcomeOf(question, option) : ""};
}

/// Where no wrong option has had a slide, the key is shown among them, under the question.
Slide keySlide(const Question& question)
{
    const bool whole = std::ranges::none_of(question.options, isDiscussed);
    Slide slide{.caption = "The answer: " + keyLetters(question), .text = whole ? question.stem : ""};
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        if (const Option& option = question.options[index]; option.correct) {
            slide.choices.push_back(revealed(question, index));
        } else if (whole) {
            slide.choices.push_back({letterOf(index), option.text});
        }
    }
    return slide;
}

/// The first case is the situation's own. The sliders' scenario takes the place of the others.
Slide chartSlide(const Situation& situation, std::vector<NamedScenario> cases, const StepState& state)
{
    if (const auto moved = state.adjusted.find(Phase::Result);
        moved != state.adjusted.end() && moved->second != cases.back().scenario) {
        cases = {{cases.size() > 1 ? cases.front().name : "Before", situation.scenario}, {"Now", moved->second}};
    }
    const std::string whose = cases.size() > 2 ? cases.back().name + ": " : "";
    return {.settings = whose + changeOf(situation.scenario, cases.back().scenario),
            .verdict = verdictOf(situation, cases.back().scenario),
            .chart = chartOf(situation, cases)};
}

Slide questionSlide(const Question& question, Beat beat, const StepState& state)
{
    Slide slide;
    switch (beat.phase) {
    case Phase::Vote:
        return askingSlide(question, "Vote", true);
    case Phase::Discuss:
        return askingSlide(question, "Convince a neighbour", true);
    case Phase::Revote:
        return askingSlide(question, "Vote again", true);
    case Phase::Compare:
        slide = {.caption = "Both votes", .choices = askingSlide(question, "", false).choices};
        for (std::size_t index = 0; index < slide.choices.size(); ++index) {
            slide.choices[index].hands = {state.hands[0].at(index), state.hands[1].at(index)};
        }
        return slide;
    case Phase::Wrong:
        return {.caption = fmt::format("Why not {}?", letterOf(beat.option)),
                .choices = {revealed(question, beat.option)}};
    case Phase::Key:
        return keySlide(question);
    case Phase::Trap:
        return {.caption = question.trap.empty() ? "The principle" : "The trap",
                .verdict = {sim::Tone::RuledOut, question.trap, ""},
                .afterword = question.explanation};
    case Phase::Result: {
        const Situation situation = question.situation.value_or(Situation());
        slide = chartSlide(situation, keyCases(question, situation), state);
        slide.caption = "See it";
        return slide;
    }
    default:
        return askingSlide(question, "Question", false);
    }
}

Slide resultSlide(const Step& step, const StepState& state)
{
    const bool challenge = step.kind == StepKind::Challenge;
    std::vector<NamedScenario> cases{{step.after ? "Before" : "", step.situation.scenario}};
    if (step.after) {
        cases.push_back({"After", *step.after});
    }
    Slide slide = chartSlide(step.situation, cases, state);
    const auto moved = state.adjusted.find(Phase::Result);
    const sim::Scenario& shown = moved != state.adjusted.end() ? moved->second : cases.back().scenario;
    if (challenge) {
        slide.verdict = markChallenge(step, shown);
    }
    slide.caption = challenge ? "One solution" : "See it";
    slide.title = step.title;
    // The step's own words are about its own scenario.
    slide.afterword = shown == cases.back().scenario && !step.text.empty() ? step.text : slide.verdict.detail;
    return slide;
}

Slide trySlide(const Step& step, const StepState& state)
{
    const auto moved = state.adjusted.find(Phase::Try);
    const sim::Scenario& attempt = moved != state.adjusted.end() ? moved->second : step.situation.scenario;
    std::vector<std::string> settings;
    settings.reserve(step.sliders.size());
    for (const sim::FieldId id : step.sliders) {
        settings.push_back(fmt::format("{} ({})", sim::field(id).label, sim::field(id).get(attempt)));
    }
    return {.caption = "Challenge",
            .callsToAct = true,
            .title = step.title,
            .text = step.ask + ' ' + rulesOf(step),
            .settings = fmt::format("You may change: {}", fmt::join(settings, ", ")),
            .verdict = markChallenge(step, attempt),
            .chart = chartOf(step.situation, {{"", attempt}})};
}

Slide measureSlide(const Step& step, const StepState& state)
{
    Slide slide{.caption = "Measure it", .title = step.title, .text = step.text, .settings = state.status};
    if (const auto& report = state.measured ? state.measured : step.result) {
        slide.caption = state.measured ? "Measured just now" : "A saved measurement";
        slide.chart = chartOf(*report);
        slide.afterword = sim::finding(*report);
    } else {
        slide.afterword = fmt::format("Headroom runs this live. {}.",
                                      sim::planExperiment(step.experiment, step.situation.scenario).summary);
    }
    return slide;
}

std::vector<Beat> questionBeats(const Question& question, const StepState& state)
{
    std::vector<Beat> beats{{Phase::Ask}, {Phase::Vote}};
    if (state.discussed) {
        beats.insert(beats.end(), {{Phase::Discuss}, {Phase::Revote}});
    }
    if (state.discussed && state.hands != StepState().hands) {
        beats.push_back({Phase::Compare});
    }
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        if (isDiscussed(question.options[index])) {
            beats.push_back({Phase::Wrong, index});
        }
    }
    beats.push_back({Phase::Key});
    if (!question.trap.empty() || !question.explanation.empty()) {
        beats.push_back({Phase::Trap});
    }
    if (question.situation) {
        beats.push_back({Phase::Result});
    }
    return beats;
}

} // namespace

std::vector<Beat> beatsOf(const Step& step, const StepState& state)
{
    switch (step.kind) {
    case StepKind::Question:
        return questionBeats(step.question, state);
    case StepKind::Challenge:
        return {{Phase::Try}, {Phase::Result}};
    case StepKind::Lab:
        return step.ask.empty() ? std::vector<Beat>{{Phase::Result}} : std::vector<Beat>{{Phase::Ask}, {Phase::Result}};
    default:
        return {{Phase::Show}};
    }
}

Slide slideOf(const Step& step, Beat beat, const StepState& state)
{
    switch (step.kind) {
    case StepKind::Note:
        return {.title = step.title, .text = step.text};
    case StepKind::Question:
        return questionSlide(step.question, beat, state);
    case StepKind::Measure:
        return measureSlide(step, state);
    case StepKind::Damaged:
        return {.title = "This step could not be read", .text = step.problem};
    default:
        break;
    }
    if (beat.phase == Phase::Ask) {
        return {.caption = "Predict",
                .callsToAct = true,
                .title = step.title,
                .text = step.ask,
                .settings = setUpOf(step.situation, step.situation.scenario) +
                            (step.after ? '\n' + changeOf(step.situation.scenario, *step.after) : "")};
    }
    return beat.phase == Phase::Try ? trySlide(step, state) : resultSlide(step, state);
}

std::optional<std::pair<Situation, sim::Scenario>> labOf(const Step& step, Beat beat)
{
    if (beat.phase == Phase::Try) {
        return std::pair(step.situation, step.situation.scenario);
    }
    if (beat.phase != Phase::Result) {
        return std::nullopt;
    }
    if (const auto& asked = step.question.situation) {
        return std::pair(*asked, keyCases(step.question, *asked).back().scenario);
    }
    return std::pair(step.situation, step.after.value_or(step.situation.scenario));
}

std::string keyOf(const Step& step)
{
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < step.question.options.size(); ++index) {
        if (const Option& option = step.question.options[index]; option.correct) {
            lines.push_back(fmt::format("{}: {}", letterOf(index), option.text));
        }
    }
    if (step.kind == StepKind::Challenge && step.after) {
        lines.push_back(changeOf(step.situation.scenario, *step.after));
    } else if (step.kind == StepKind::Lab && !step.ask.empty()) {
        lines.push_back(verdictOf(step.situation, step.after.value_or(step.situation.scenario)).headline);
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

std::vector<Step> presentedSteps(const Lesson& lesson)
{
    std::vector<Step> steps;
    if (!lesson.title.empty()) {
        steps.push_back({.title = lesson.title, .text = lesson.summary});
    }
    for (Step step : lesson.steps) {
        step.question = asPresented(step.question);
        steps.push_back(std::move(step));
    }
    return steps;
}

} // namespace app
