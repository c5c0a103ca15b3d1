#include "app/lessons/handout.h"

#include "app/bank/library.h"
#include "app/study/attempt.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace app {
namespace {

/// With its keys under other letters, unless its options keep their order.
Question reshuffled(const Question& question)
{
    constexpr std::uint32_t kTries = 64;
    Question first = asPresented(question);
    for (std::uint32_t turn = 1; turn <= kTries; ++turn) {
        const Attempt other(question, stableHash(question.id) + turn);
        if (keyLetters(other.question()) != keyLetters(first)) {
            return other.question();
        }
    }
    return first;
}

std::vector<Step> stepsOf(const Lesson& lesson, Version version)
{
    std::vector<Step> steps = lesson.steps;
    std::erase_if(steps, [](const Step& step) { return step.kind == StepKind::Damaged; });
    std::vector<Step*> questions;
    for (Step& step : steps) {
        if (step.kind == StepKind::Question) {
            step.question = version == Version::A ? asPresented(step.question) : reshuffled(step.question);
            questions.push_back(&step);
        }
    }
    // Sattolo's shuffle, which leaves no question in its place.
    std::mt19937 random(stableHash(lesson.title));
    for (std::size_t left = questions.size(); version == Version::B && left > 1; --left) {
        std::swap(*questions[left - 1], *questions[random() % (left - 1)]);
    }
    return steps;
}

bool asks(const Step& step)
{
    return step.kind == StepKind::Question || step.kind == StepKind::Challenge || !step.ask.empty();
}

std::string heading(int number, const Step& step, const std::string& caption)
{
    return fmt::format("{}. {}{}", number, caption, step.title.empty() ? "" : ": " + step.title);
}

Slide answerTo(const Step& step)
{
    if (step.kind != StepKind::Question) {
        Slide slide = slideOf(step, {Phase::Result});
        slide.text = step.ask;
        return slide;
    }
    Slide slide = slideOf(step, {Phase::Ask});
    for (std::size_t index = 0; index < slide.choices.size(); ++index) {
        slide.choices[index] = slideOf(step, {Phase::Wrong, index}).choices.front();
    }
    slide.settings.clear();
    if (!step.question.trap.empty()) {
        slide.verdict.headline = "The trap: " + step.question.trap;
    }
    if (step.question.situation) {
        slide.chart = slideOf(step, {Phase::Result}).chart;
    }
    slide.caption = "Answer: " + keyLetters(step.question);
    slide.afterword = step.question.explanation;
    return slide;
}

const char* nameOf(Version version)
{
    return version == Version::A ? "A" : "B";
}

} // namespace

Handout worksheetOf(const Lesson& lesson, Version version)
{
    Handout handout{lesson.title, fmt::format("Worksheet, version {}", nameOf(version)), true};
    int number = 0;
    for (const Step& step : stepsOf(lesson, version)) {
        if (step.kind == StepKind::Measure && !step.result) {
            continue;
        }
        HandoutPart passage{slideOf(step, beatsOf(step).front())};
        if (step.kind == StepKind::Challenge) {
            // Paper cannot mark an attempt, so it only says how things stand.
            passage.content.verdict = verdictOf(step.situation, step.situation.scenario);
        }
        if (asks(step)) {
            passage.content.title = heading(++number, step, passage.content.caption);
            passage.blankLines = step.kind == StepKind::Question ? 0 : 3;
        }
        handout.passages.push_back(std::move(passage));
    }
    return handout;
}

Handout answerKeyOf(const Lesson& lesson, Version version)
{
    Handout handout{lesson.title, fmt::format("Answer key, version {}", nameOf(version))};
    int number = 0;
    for (const Step& step : stepsOf(lesson, version)) {
        if (asks(step)) {
            Slide slide = answerTo(step);
            slide.title = heading(++number, step, step.kind == StepKind::Lab ? "Predict" : slide.caption);
            handout.passages.push_back({std::move(slide)});
        }
    }
    if (number == 0) {
        handout.passages.push_back({{.text = "This lesson asks nothing, so it has no answers."}});
    }
    return handout;
}

std::vector<Slide> slidesOf(const Lesson& lesson)
{
    std::vector<Slide> slides;
    for (const Step& step : presentedSteps(lesson)) {
        for (const Beat beat : step.kind == StepKind::Damaged ? std::vector<Beat>() : beatsOf(step)) {
            slides.push_back(slideOf(step, beat));
        }
    }
    return slides;
}

} // namespace app
