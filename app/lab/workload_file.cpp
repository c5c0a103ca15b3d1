#include "app/lab/workload_file.h"

#include "app/csv_rows.h"
#include "app/files.h"
#include "sim/field_makers.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/format.h>

#include <array>

namespace app {
namespace {

using sim::Count;
using sim::InputError;

struct Column {
    std::size_t index = 0;
    std::string name;
};

struct Layout {
    char separator = ',';
    Count firstLine = 1;
    std::size_t width = 2;
    Column input{0, "input"};
    Column output{1, "output"};
};

/// The columns that a header gives one of `names`. A name with a unit wins: "prompt_tokens" over the "prompt" itself.
std::vector<Column> columnsNamed(const Row& header, const QStringList& names)
{
    static const QRegularExpression marks("[^a-z0-9]");
    static const QRegularExpression units("^(numberof|num|n)|tokens?|length|len|count|size");
    std::vector<Column> bare;
    std::vector<Column> withUnit;
    for (std::size_t index = 0; index < header.cells.size(); ++index) {
        const QString name = toQt(header.cells[index]).toLower().remove(marks);
        const QString subject = QString(name).remove(units);
        // "request" alone is more likely an id.
        if (names.contains(subject) && name != "request") {
            (subject == name ? bare : withUnit).push_back({index, header.cells[index]});
        }
    }
    return withUnit.empty() ? bare : withUnit;
}

std::optional<Layout> headerLayout(const Row& row, char separator)
{
    const auto inputs = columnsNamed(row, {"input", "in", "prompt", "context", "prefill", "request", "isl"});
    const auto outputs = columnsNamed(row, {"output", "out", "completion", "generated", "decode", "response", "osl"});
    if (inputs.empty() || outputs.empty()) {
        return std::nullopt;
    }
    for (const std::vector<Column>& columns : {inputs, outputs}) {
        if (columns.size() > 1) {
            throw InputError(fmt::format("line {}: the columns {} and {} name the same length; remove or rename one",
                                         row.line, sim::inQuotes(columns[0].name), sim::inQuotes(columns[1].name)));
        }
    }
    return Layout{separator, row.line + 1, row.cells.size(), inputs.front(), outputs.front()};
}

bool isNumber(const std::string& cell)
{
    return cell.find_first_of("0123456789") != std::string::npos &&
           cell.find_first_not_of("0123456789+-.,eE ") == std::string::npos;
}

/// Without a header, the data start at the first row that is more than a title.
std::optional<Layout> bareLayout(const std::vector<Row>& rows, char separator)
{
    const auto isTable = [](const Row& row) { return row.cells.size() > 1; };
    const auto hasNumber = [](const Row& row) { return std::ranges::any_of(row.cells, isNumber); };
    const auto table = std::ranges::find_if(rows, isTable);
    if (table == rows.end() || table->cells.size() != 2 || !hasNumber(*table)) {
        return std::nullopt;
    }
    return Layout{separator, std::ranges::find_if(rows, hasNumber)->line};
}

Layout findLayout(std::string_view text)
{
    if (const auto layout = findHeader(text, headerLayout)) {
        return *layout;
    }
    for (const char separator : kSeparators) {
        if (const auto layout = bareLayout(openingRows(text, separator), separator)) {
            return *layout;
        }
    }
    throw InputError("no line is a header that names both lengths. Name the columns input and output (or prompt "
                     "and completion), or give two columns of numbers alone, split by commas, semicolons or tabs");
}

/// Also reads "161.0", "1 024" and "1.610e+02", as programs write them. "1.024" could be either, so it is refused.
Count parseLength(const std::string& cell)
{
    if (cell.find_first_not_of("0123456789") == std::string::npos) {
        return sim::parseCount(cell, 1, sim::kMostTokens);
    }
    static const QRegularExpression scientific(R"(^(\d)\.(\d+)[eE]\+0*(\d)$)");
    if (const auto match = scientific.match(toQt(cell)); match.hasMatch()) {
        // Only with every digit there: "1.02E+03" is a rounded 1,024.
        const QString decimals = match.captured(2);
        const int power = match.captured(3).toInt();
        if (decimals.size() >= power && decimals.mid(power).remove('0').isEmpty()) {
            return sim::parseCount((match.captured(1) + decimals.left(power)).toStdString(), 1, sim::kMostTokens);
        }
    }
    static const QRegularExpression zeroDecimals("(?<=\\d)[.,]00?$");
    static const QRegularExpression thousandsMark("(?<=\\d)[\\p{Zs}'’](?=\\d{3})");
    const QString number = toQt(cell).trimmed().remove(zeroDecimals).replace(thousandsMark, ",");
    return sim::parseCount(number.toStdString(), 1, sim::kMostTokens);
}

Count readLength(const Row& row, const Column& column)
{
    try {
        if (column.index >= row.cells.size() || row.cells[column.index].empty()) {
            throw InputError("the value is missing");
        }
        return parseLength(row.cells[column.index]);
    } catch (const InputError& error) {
        throw InputError(fmt::format("line {}, column {}: {}", row.line, sim::inQuotes(column.name), error.what()));
    }
}

/// A spreadsheet's sums, which would otherwise pass for one huge request.
bool isSummary(const Row& row)
{
    constexpr std::array<std::string_view, 6> kLabels{"total", "totals", "grand total", "sum", "average", "mean"};
    return std::ranges::any_of(kLabels, [&](auto label) { return sim::sameIgnoringCase(label, row.cells.front()); });
}

} // namespace

std::vector<sim::RequestLengths> parseWorkload(std::string_view text)
{
    const Layout layout = findLayout(text);
    std::vector<sim::RequestLengths> requests;
    readRows(text, layout.separator, [&](const Row& row) {
        if (row.line < layout.firstLine || isSummary(row)) {
            return;
        }
        if (row.cells.size() > layout.width) {
            throw InputError(fmt::format("line {}: it has {} values, and the table has {} columns", row.line,
                                         row.cells.size(), layout.width));
        }
        requests.push_back({readLength(row, layout.input), readLength(row, layout.output)});
    });
    if (requests.empty()) {
        throw InputError("there are no requests below the header");
    }
    return requests;
}

sim::Workload loadWorkload(const QString& path)
{
    return sim::Workload::fromList(QFileInfo(path).fileName().toStdString(), parseFile(path, parseWorkload));
}

} // namespace app
