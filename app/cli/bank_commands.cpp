#include "app/bank/check.h"
#include "app/bank/library.h"
#include "app/cli/commands.h"
#include "app/cli/question_json.h"
#include "app/drills/drill.h"
#include "app/files.h"
#include "app/lessons/lesson_check.h"
#include "app/lessons/lesson_file.h"
#include "app/reference/primer.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

namespace app::cli {
namespace {

using Json = nlohmann::ordered_json;

Bank openBank(const std::string& path)
{
    if (isLessonFile(toQt(path))) {
        return {};
    }
    return path.empty() ? builtInBank() : readBank(toQt(path));
}

/// The built-in bank with the user's own questions, as the window has them.
Bank questionsOf(const Library& library)
{
    Bank bank;
    for (const Entry& entry : library.entries()) {
        if (entry.drill == nullptr) {
            bank.questions.push_back(questionOf(entry));
        }
    }
    // Those that have an order come first.
    std::ranges::stable_sort(bank.questions, {},
                             [](const Question& each) { return std::pair(!each.order, each.order); });
    return bank;
}

Json lessonJson(const Lesson& lesson)
{
    Json steps = Json::array();
    for (const Step& step : lesson.steps) {
        const bool hasLab = step.kind == StepKind::Lab || step.kind == StepKind::Challenge;
        steps.push_back(
            {{"kind", kStepKinds.at(std::to_underlying(step.kind))},
             {"title", step.title},
             {"ask", step.ask},
             {"text", step.text},
             {"notes", step.notes},
             {"question", step.kind == StepKind::Question ? Json(step.question.id) : Json()},
             {"scenario", hasLab ? toJson(step.situation) : Json()},
             {"after", hasLab && step.after ? toJson(Situation{*step.after, step.situation.focus}) : Json()}});
    }
    return {{"id", lesson.id},
            {"title", lesson.title},
            {"summary", lesson.summary},
            {"minutes", minutesOf(lesson)},
            {"steps", steps}};
}

/// The built-in lessons, or the one that `path` names.
std::vector<Lesson> openLessons(const std::string& path, const Library& library)
{
    std::vector<Lesson> lessons;
    for (const QString& file : path.empty() ? builtInLessonFiles() : QStringList{toQt(path)}) {
        lessons.push_back(loadLesson(file, library));
    }
    return lessons;
}

bool hasLessons(const std::string& path)
{
    return path.empty() || isLessonFile(toQt(path));
}

/// Returns how many have no problem.
sim::Count checkLessons(const std::string& path, std::vector<Problem>& problems)
{
    const Library library(kBuiltInBank);
    sim::Count passed = 0;
    for (const Lesson& lesson : openLessons(path, library)) {
        const std::vector<Problem> own = path.empty() ? builtInLessonProblems(lesson, library) : lessonProblems(lesson);
        passed += own.empty() ? 1 : 0;
        problems.insert(problems.end(), own.begin(), own.end());
    }
    return passed;
}

} // namespace

Output bankCheckCommand(const std::string& path)
{
    BankReport report = checkBank(openBank(path));
    if (path.empty()) {
        report.problems.append_range(primerProblems(primers()) | std::views::as_rvalue);
    }
    std::vector<std::string> passed;
    if (!isLessonFile(toQt(path))) {
        passed.push_back(sim::counted(report.passed, "question"));
    }
    if (hasLessons(path)) {
        passed.push_back(sim::counted(checkLessons(path, report.problems), "lesson"));
    }
    Output output{{{"problems", Json::array()}, {"chance", report.guessing.chance}, {"guessing", Json::object()}},
                  {},
                  report.problems.empty() ? sim::ExitDone : sim::ExitFailed};
    for (const Problem& problem : report.problems) {
        output.json["problems"].push_back({{"id", problem.id}, {"message", problem.message}});
        output.text += fmt::format("{}: {}\n", problem.id, problem.message);
    }
    for (const auto& [rule, strategy, score] : report.guessing.scores) {
        output.json["guessing"][rule] = score;
        output.text += fmt::format("Picking {} scores {:.1f}%; chance is {:.1f}%.\n", strategy, 100 * score,
                                   100 * report.guessing.chance);
    }
    output.text += fmt::format("{} passed; {}.\n", sim::listed(passed, "and"),
                               sim::counted(std::ssize(report.problems), "problem"));
    return output;
}

Output bankListCommand(const std::string& path, std::uint32_t seed)
{
    // A file of questions needs no library, and a lesson file only the built-in one.
    std::optional<Library> library;
    if (hasLessons(path)) {
        library = path.empty() ? Library::standard() : Library(kBuiltInBank);
    }
    const Bank bank = library && path.empty() ? questionsOf(*library) : openBank(path);
    if (!bank.problems.empty()) {
        throw sim::InputError(bank.problems.front().message + ". \"bank check\" lists every problem.");
    }
    Json questions = Json::array();
    Rows rows;
    for (const Question& question : bank.questions) {
        questions.push_back(toJson(question));
        rows.push_back({question.id, question.objective, topicOf(question)});
    }
    Json templates = Json::array();
    for (const Drill& drill : path.empty() ? std::span(drills()) : std::span<const Drill>()) {
        const Question question = drawQuestion(drill, seed);
        templates.push_back(toJson(question));
        templates.back().update({{"title", drill.title}, {"formula", drill.formula}});
        rows.push_back({question.id, question.objective, topicOf(question)});
    }
    Json lessons = Json::array();
    for (const Lesson& lesson : library ? openLessons(path, *library) : std::vector<Lesson>()) {
        if (const std::vector<std::string> damage = damageIn(lesson); !damage.empty()) {
            throw sim::InputError(damage.front() + ". \"bank check\" lists every problem.");
        }
        lessons.push_back(lessonJson(lesson));
        rows.push_back({lesson.id, "lesson", lesson.title});
    }
    return {{{"questions", questions}, {"templates", templates}, {"lessons", lessons}}, table(rows, 3)};
}

} // namespace app::cli
