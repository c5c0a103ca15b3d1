#include "app/bank/own_file.h"
#include "app/cli/commands.h"
#include "app/cli/question_json.h"
#include "app/exchange/export_file.h"
#include "app/exchange/import_plan.h"
#include "app/files.h"
#include "app/own_banks/bank_store.h"
#include "app/progress/study_day.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace app::cli {
namespace {

using Json = nlohmann::ordered_json;

QDate today()
{
    return Moment::of(QDateTime::currentDateTime()).day();
}

[[noreturn]] void refuse(const char* flag, const std::string& value, const std::vector<std::string>& allowed)
{
    throw sim::InputError(fmt::format("{}: {} is not one of {}.", flag, sim::inQuotes(value), sim::listed(allowed)));
}

Format formatFlag(const std::string& name, bool toWrite)
{
    const FormatInfo* info = formatNamed(name);
    // An export is never the variant that the other ending stands for.
    if (info == nullptr || (toWrite && (info->write == nullptr || (info->otherEnding != nullptr &&
                                                                   sim::sameIgnoringCase(name, info->otherEnding))))) {
        refuse("--format", name, formatKeys(toWrite));
    }
    return info->format;
}

const Domain* domainFlag(const std::string& name)
{
    for (const Domain& domain : kDomains) {
        if (&domain == domainNamed(name) || name == std::to_string(indexOf(domain) + 1)) {
            return &domain;
        }
    }
    if (!name.empty()) {
        auto ids = kDomains | std::views::transform(&Domain::id) | std::ranges::to<std::vector<std::string>>();
        refuse("--domain", name, ids);
    }
    return nullptr;
}

ImportChoices choicesOf(const ImportFlags& flags)
{
    const std::vector<std::string> meanings{"ask", "position", "text", "position-from-0"};
    const auto meaning = std::ranges::find(meanings, flags.keys);
    if (meaning == meanings.end()) {
        refuse("--keys", flags.keys, meanings);
    }
    std::vector<std::string> names;
    for (const QString& name : flags.columns.empty() ? QStringList() : toQt(flags.columns).split(',')) {
        names.push_back(name.trimmed().toStdString());
    }
    const std::vector<Column> columns = columnsOf(names);
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (columns[at].role == Role::Unused && !names[at].empty() && names[at] != "-") {
            refuse("--columns", names[at],
                   {"question", "a to i", "answer", "explanation", "category", "another header's name, once each",
                    "- for a column to leave out"});
        }
    }
    return {flags.format.empty() ? std::nullopt : std::optional(formatFlag(flags.format, false)),
            flags.encoding,
            {flags.sheet, flags.headerRow, columns, static_cast<KeyMeaning>(meaning - meanings.begin())}};
}

void refuseIfEmpty(const ImportPlan& plan, const std::string& path)
{
    const auto& layout = plan.file.layout;
    if (layout && !layout->columns.empty() && std::ranges::count(layout->columns, Role::Stem, &Column::role) == 0) {
        throw sim::InputError(
            path + ": it holds no question, since no header names a Question column with options or an answer. "
                   "Add one, or name the columns, as in --columns question,a,b,c,d,answer.");
    }
    const Reading& reading = plan.file.reading;
    if (reading.questions.empty() && reading.skipped.empty()) {
        throw sim::InputError(
            fmt::format("{}: read as {}, it holds no question.", path, infoOf(plan.file.format).name));
    }
}

Output report(const ImportPlan& plan, const ImportFlags& flags)
{
    const Reading& reading = plan.file.reading;
    Json questions = Json::array();
    Json skipped = Json::array();
    Json warnings = Json::array();
    std::multimap<sim::Count, std::string> lines;
    const auto warn = [&](sim::Count line, const std::string& note) {
        warnings.push_back({{"line", line > 0 ? Json(line) : Json()}, {"message", note}});
        lines.emplace(line, note);
    };
    std::ranges::for_each(reading.notes, [&](const std::string& note) { warn(0, note); });
    for (std::size_t index = 0; index < reading.questions.size(); ++index) {
        const Incoming& item = reading.questions[index];
        std::ranges::for_each(item.notes, [&](const std::string& note) { warn(item.line, note); });
        if (flags.json) {
            Json& json = questions.emplace_back(item.question.situation ? toJson(asShown(item.question))
                                                                        : toJson(item.question));
            json["line"] = item.line;
            json["status"] = std::array{"new", "updated", "unchanged"}.at(std::to_underlying(plan.fates[index]));
        }
    }
    for (const auto& [line, reason, cause] : reading.skipped) {
        const std::string whole =
            reason +
            (cause == Skipped::Cause::Ambiguous ? "; say which with --keys position, text or position-from-0" : "");
        skipped.push_back({{"line", line},
                           {"reason", whole},
                           {"kind", std::array{"other", "broken", "ambiguous"}.at(std::to_underlying(cause))}});
        lines.emplace(line, "Skipped: " + whole + '.');
    }
    std::string text;
    for (const auto& [line, message] : lines) {
        text += (line > 0 ? fmt::format("Line {}: ", line) : "") + message + '\n';
    }
    text += fmt::format("{}, into the bank {}: {}.{}\n", infoOf(plan.file.format).name,
                        sim::inQuotes(plan.bank.toStdString()), plan.summary(),
                        flags.dryRun ? " This was a dry run, so nothing was written." : "");
    Json json{{"format", infoOf(plan.file.format).key}, {"bank", plan.bank.toStdString()}};
    json["skipped"] = std::move(skipped);
    json["warnings"] = std::move(warnings);
    json["questions"] = std::move(questions);
    return {std::move(json), text};
}

} // namespace

Output importCommand(const ImportFlags& flags)
{
    if (flags.undo == !flags.path.empty() || (flags.undo && flags.dryRun)) {
        throw sim::InputError("import takes either a file, or --undo alone.");
    }
    const ImportChoices choices = choicesOf(flags);
    const ImportTarget target{toQt(flags.bank), domainFlag(flags.domain)};
    const Library library = Library::standard();
    if (flags.undo) {
        const std::string description = undoableChange(library.ownFolder()).toStdString();
        undoLastChange(library.ownFolder(), today());
        return {{{"undone", description}}, "Undid " + description + ".\n"};
    }
    const ImportPlan plan = planImport(toQt(flags.path), choices, target, library);
    refuseIfEmpty(plan, flags.path);
    Output output = report(plan, flags);
    if (!flags.dryRun) {
        applyChange(library.ownFolder(), plan.change, today());
    }
    return output;
}

Output exportCommand(const ExportFlags& flags)
{
    const std::string ending = QFileInfo(toQt(flags.path)).suffix().toStdString();
    const Format format = formatFlag(flags.format.empty() ? ending : flags.format, true);
    const Domain* domain = domainFlag(flags.domain);
    const Library library = Library::standard();
    const QString bank = flags.bank.empty() ? "" : bankNameFor(library.ownFolder(), toQt(flags.bank));
    Entries entries;
    for (const Entry& entry : library.entries()) {
        if ((domain == nullptr || entry.domain == domain) && (bank.isEmpty() || entry.bank == bank)) {
            entries.push_back(&entry);
        }
    }
    if (entries.empty() && !bank.isEmpty()) {
        throw sim::InputError("--bank: no own bank named " + sim::inQuotes(flags.bank) + " has such questions.");
    }
    const sim::Count written = exportFile(toQt(flags.path), entries, format, library);
    Output output{{{"questions_written", written}, {"format", infoOf(format).key}, {"warnings", Json::array()}}};
    for (const QString& problem : library.problems()) {
        output.json["warnings"].push_back(problem.toStdString());
        output.text += "Left out of " + problem.toStdString() + '\n';
    }
    output.text +=
        fmt::format("Wrote {} to {}, as {}.\n", sim::counted(written, "question"), flags.path, infoOf(format).name);
    return output;
}

} // namespace app::cli
