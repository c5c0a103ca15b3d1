#include "app/lessons/lesson_check.h"

#include "app/bank/claims.h"
#include "app/bank/figures.h"
#include "app/lessons/challenge.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/step_reader.h"
#include "app/study/exam_paper.h"
#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace app {
namespace {

constexpr int kFewestMinutes = 10;
constexpr int kMostMinutes = 15;

using Faults = std::vector<std::string>;

void checkSteps(const Lesson& lesson, const std::function<Faults(const Step&)>& faultsOf,
                std::vector<Problem>& problems)
{
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        Faults faults;
        try {
            faults = faultsOf(lesson.steps[index]);
        } catch (const sim::InputError& error) {
            faults = {error.what()};
        }
        for (const std::string& fault : faults) {
            problems.push_back({lesson.id, fmt::format("Step {}: {}", index + 1, fault)});
        }
    }
}

Faults simulatorFaults(const Step& step)
{
    return step.kind == StepKind::Challenge ? challengeFaults(step) : contradictions(asQuestion(step));
}

Faults builtInFaults(const Step& step, const std::set<std::string>& reserved)
{
    Faults faults;
    if (reserved.contains(step.question.id)) {
        faults.push_back(sim::inQuotes(step.question.id) + " is kept for the mock exams");
    }
    const Claims& claims = step.claims;
    const bool claimed = claims.fits.has_value() || claims.allowed.has_value() || claims.memory || claims.speed ||
                         claims.latency || claims.firstToken;
    if (step.kind == StepKind::Lab && step.after && !claimed) {
        faults.emplace_back("a change needs an expect that says what it does");
    }
    for (const std::string& key : wordKeysOf(step)) {
        Question carrier = asQuestion(step);
        carrier.stem = written(step, key);
        fillAskedFigures(carrier); // Refuses a typed figure.
    }
    return faults;
}

} // namespace

std::vector<Problem> lessonProblems(const Lesson& lesson)
{
    std::vector<Problem> problems;
    for (const std::string& damage : damageIn(lesson)) {
        problems.push_back({lesson.id, damage});
    }
    checkSteps(lesson, simulatorFaults, problems);
    return problems;
}

std::vector<Problem> builtInLessonProblems(const Lesson& lesson, const Library& library)
{
    std::set<std::string> reserved;
    for (const Entries& form : reservedForms(library)) {
        std::ranges::transform(form, std::inserter(reserved, reserved.end()), &Entry::id);
    }
    std::vector<Problem> problems = lessonProblems(lesson);
    checkSteps(lesson, [&](const Step& step) { return builtInFaults(step, reserved); }, problems);
    for (const StepKind kind : {StepKind::Note, StepKind::Lab, StepKind::Question, StepKind::Challenge}) {
        if (!std::ranges::contains(lesson.steps, kind, &Step::kind)) {
            problems.push_back({lesson.id, fmt::format("it has no {} step", kStepKinds.at(static_cast<int>(kind)))});
        }
    }
    if (const int minutes = minutesOf(lesson); minutes < kFewestMinutes || minutes > kMostMinutes) {
        problems.push_back(
            {lesson.id, fmt::format("it takes {} minutes, not {} to {}", minutes, kFewestMinutes, kMostMinutes)});
    }
    return problems;
}

} // namespace app
