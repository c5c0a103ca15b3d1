#include "app/bank/bank.h"
#include "app/cli/commands.h"
#include "app/files.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace app::cli {
namespace {

using Json = nlohmann::ordered_json;

Bank openBank(const std::string& path)
{
    return path.empty() ? builtInBank() : readBank(toQt(path));
}

/// The settings as a scenario file would hold them.
Json toJson(const Situation& situation)
{
    Json json = Json::object();
    for (const sim::Field& field : sim::fields()) {
        if (field.usedIn(situation.use())) {
            const std::string value = field.stored(situation.scenario);
            const Json number = Json::parse(value, nullptr, false);
            json[field.key] = number.is_number() ? number : Json(value);
        }
    }
    return json;
}

Json toJson(const Question& question)
{
    Json options = Json::array();
    for (const Option& option : question.options) {
        options.push_back({{"id", option.id}, {"text", option.text}, {"correct", option.correct}, {"why", option.why}});
    }
    return {{"id", question.id},
            {"domain", question.domain->id},
            {"objective", question.objective},
            {"difficulty", question.difficulty},
            {"stem", question.stem},
            {"trap", question.trap},
            {"explanation", question.explanation},
            {"sources", question.sources},
            {"reviewed", question.reviewed.toString(Qt::ISODate).toStdString()},
            {"scenario", question.situation ? toJson(*question.situation) : Json()},
            {"options", options}};
}

} // namespace

Output bankCheckCommand(const std::string& path)
{
    const Bank bank = openBank(path);
    Output output{{{"problems", Json::array()}}, {}, bank.problems.empty() ? sim::ExitDone : sim::ExitFailed};
    for (const Problem& problem : bank.problems) {
        output.json["problems"].push_back({{"id", problem.id}, {"message", problem.message}});
        output.text += fmt::format("{}: {}\n", problem.id, problem.message);
    }
    output.text += fmt::format("{} passed; {}.\n", sim::counted(std::ssize(bank.questions), "question"),
                               sim::counted(std::ssize(bank.problems), "problem"));
    return output;
}

Output bankListCommand(const std::string& path)
{
    const Bank bank = openBank(path);
    if (!bank.problems.empty()) {
        throw sim::InputError(bank.problems.front().message + ". \"bank check\" lists every problem.");
    }
    Json questions = Json::array();
    Rows rows;
    for (const Question& question : bank.questions) {
        questions.push_back(toJson(question));
        rows.push_back({question.id, question.objective, std::string(question.domain->name)});
    }
    return {{{"questions", questions}, {"templates", Json::array()}, {"lessons", Json::array()}}, table(rows, 3)};
}

} // namespace app::cli
