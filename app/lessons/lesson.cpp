#include "app/lessons/lesson.h"

#include "app/bank/library.h"
#include "app/study/attempt.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace app {

const char* kindOf(const Step& step)
{
    constexpr std::array kNames{"Note", "Question", "Chart", "Challenge", "Measurement", "Damaged"}; // By `StepKind`.
    return step.kind == StepKind::Lab && !step.ask.empty() ? "Prediction" : kNames.at(std::to_underlying(step.kind));
}

std::string nameOf(const Step& step)
{
    for (const std::string* text : {&step.title, &step.question.stem, &step.ask, &step.text, &step.problem}) {
        if (!text->empty()) {
            return text->substr(0, text->find('\n'));
        }
    }
    return step.kind == StepKind::Note ? "An empty note" : step.situation.scenario.model.name;
}

std::vector<std::string> damageIn(const Lesson& lesson)
{
    std::vector<std::string> faults;
    if (!lesson.problem.empty()) {
        faults.push_back("The heading: " + lesson.problem);
    }
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        if (lesson.steps[index].kind == StepKind::Damaged) {
            faults.push_back(fmt::format("Step {}: {}", index + 1, lesson.steps[index].problem));
        }
    }
    return faults;
}

int minutesOf(const Lesson& lesson)
{
    constexpr std::array kMinutes{0.75, 2.5, 1.25, 2.5, 1.0, 0.0}; // By `StepKind`.
    double minutes = 0;
    for (const Step& step : lesson.steps) {
        minutes += kMinutes.at(std::to_underlying(step.kind));
    }
    return static_cast<int>(std::ceil(minutes));
}

Question asPresented(const Question& question)
{
    return Attempt(question, stableHash(question.id)).question();
}

std::string keyLetters(const Question& question)
{
    std::vector<std::string> letters;
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        if (question.options[index].correct) {
            letters.emplace_back(1, letterOf(index));
        }
    }
    return sim::listed(letters, "and");
}

} // namespace app
