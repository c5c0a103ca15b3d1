#include "app/progress/history_file.h"

#include "app/csv_rows.h"
#include "app/files.h"
#include "app/progress/written_time.h"
#include "app/table.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace app {
namespace {

using sim::InputError;

constexpr qint64 kMostHistoryBytes = 256 << 20;

struct Layout {
    char separator = ',';
    sim::Count headerLine = 0;
    std::map<std::string, std::size_t, std::less<>> columns;
};

Layout findLayout(std::string_view text)
{
    constexpr std::array kNeeded{"time", "question", "correct", "guessed"};
    std::vector<std::string> missing(kNeeded.begin(), kNeeded.end());
    const auto header = findHeader(text, [&](const Row& row, char separator) -> std::optional<Layout> {
        Layout layout{separator, row.line};
        std::string repeated;
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            const std::string name = toQt(row.cells[index]).trimmed().toLower().toStdString();
            if (!layout.columns.emplace(name, index).second && std::ranges::count(kNeeded, name) > 0) {
                repeated = name;
            }
        }
        std::vector<std::string> lacking;
        std::ranges::copy_if(kNeeded, std::back_inserter(lacking),
                             [&](auto name) { return !layout.columns.contains(name); });
        if (!lacking.empty()) {
            missing = lacking.size() < missing.size() ? lacking : missing;
            return std::nullopt;
        }
        if (!repeated.empty()) {
            throw InputError(fmt::format("line {}: two columns are named {}", row.line, repeated));
        }
        return layout;
    });
    if (header) {
        return *header;
    }
    throw InputError("no header names the column " + sim::listed(missing) +
                     ". A history has time, question, correct and guessed");
}

bool parseSwitch(const QString& cell)
{
    bool numeric = false;
    const double number = cell.toDouble(&numeric);
    const QString word = cell.toLower();
    if ((numeric && number == 1) || word == "true" || word == "yes") {
        return true;
    }
    if ((numeric && number == 0) || word == "false" || word == "no") {
        return false;
    }
    throw InputError("write 0 or 1");
}

Mode parseMode(const QString& cell)
{
    const auto* found = std::ranges::find(kModeNames, cell.toLower());
    return found == kModeNames.end() ? Mode::Practice : static_cast<Mode>(found - kModeNames.begin());
}

std::string parseId(const QString& cell)
{
    if (cell.isEmpty()) {
        throw InputError("give the question's id");
    }
    return cell.mid(cell.startsWith('\'') ? 1 : 0).toLower().toStdString();
}

Answer readAnswer(const Row& row, const Layout& layout)
{
    const auto read = [&](const char* name, auto parse) {
        const auto column = layout.columns.find(name);
        const bool given = column != layout.columns.end() && column->second < row.cells.size();
        const std::string cell = given ? row.cells[column->second] : "";
        try {
            return parse(toQt(cell).trimmed());
        } catch (const InputError& error) {
            throw InputError(fmt::format("line {}, column {}: {} cannot be read; {}", row.line, name,
                                         sim::inQuotes(cell), error.what()));
        }
    };
    return {.time = read("time", parseTime),
            .question = read("question", parseId),
            .correct = read("correct", parseSwitch),
            .guessed = read("guessed", parseSwitch),
            .mode = read("mode", parseMode),
            .millis = read("milliseconds", [](const QString& cell) { return std::max(0, cell.toInt()); }),
            .chosen = read("chosen", [](const QString& cell) { return cell.toStdString(); })};
}

} // namespace

std::string historyCsv(const std::vector<Answer>& answers)
{
    Table table{{"time", "question", "correct", "guessed", "mode", "milliseconds", "chosen"}};
    for (const Answer& answer : answers) {
        table.push_back({answer.time.iso(), answer.question, answer.correct ? 1.0 : 0.0, answer.guessed ? 1.0 : 0.0,
                         kModeNames.at(static_cast<std::size_t>(answer.mode)), sim::real(answer.millis),
                         answer.chosen});
    }
    return toCsv(table);
}

std::vector<Answer> parseHistory(std::string_view text)
{
    const Layout layout = findLayout(text);
    std::vector<Answer> answers;
    readRows(text, layout.separator, [&](const Row& row) {
        if (row.line > layout.headerLine) {
            answers.push_back(readAnswer(row, layout));
        }
    });
    std::ranges::stable_sort(answers, {}, [](const Answer& answer) { return answer.time.millis; });
    return answers;
}

std::vector<Answer> loadHistory(const QString& path)
{
    return parseFile(path, parseHistory, kMostHistoryBytes);
}

} // namespace app
