#include "app/csv_rows.h"
#include "app/exchange/extras.h"
#include "app/exchange/formats.h"
#include "app/exchange/rich_text.h"
#include "app/exchange/sheet.h"
#include "app/files.h"
#include "app/lines.h"
#include "sim/text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace app {
namespace {

/// The fields of the "AllInOne (kprim, mc, sc)" note type.
enum Field : std::size_t { Stem, Title, Kind, Q1, Q2, Q3, Q4, Q5, Answers, Sources, Extra, FieldCount };
constexpr std::array<const char*, FieldCount> kFieldNames{"question", "title", "qtype",   "q_1",     "q_2",    "q_3",
                                                          "q_4",      "q_5",   "answers", "sources", "extra 1"};

struct Headers {
    QHash<QString, QString> values;
    std::set<sim::Count> comments; ///< Each line that starts with "#".

    /// Without the padding that a spreadsheet adds.
    [[nodiscard]] QString value(const char* key) const
    {
        static const QRegularExpression padding(R"((?<![,;\s])[,;\s]++$)");
        return values.value(key).remove(padding).trimmed();
    }

    /// The cell that a header such as "#deck column:3" points to.
    [[nodiscard]] std::string cell(const Row& row, const char* key) const
    {
        const auto column = value(key).toULongLong();
        return column >= 1 && column <= row.cells.size() ? row.cells[column - 1] : "";
    }
};

Headers headersOf(std::string_view text)
{
    Headers headers;
    for (Lines lines(text); lines.next();) {
        if (!lines.text().starts_with('#')) {
            continue;
        }
        headers.comments.insert(lines.number());
        if (std::ssize(headers.comments) == lines.number()) {
            const QString line = toQt(lines.text().substr(1));
            headers.values[line.section(':', 0, 0).trimmed().toLower()] = line.section(':', 1);
        }
    }
    return headers;
}

char separatorOf(const Headers& headers, std::string_view text)
{
    const QString stated = headers.values.value("separator").toLower();
    const std::array named{std::pair("tab", '\t'),  std::pair("pipe", '|'),  std::pair("semicolon", ';'),
                           std::pair("comma", ','), std::pair("colon", ':'), std::pair("space", ' ')};
    for (const auto& [name, separator] : named) {
        if (stated.trimmed().startsWith(name) ||
            (stated.startsWith(separator) && (separator != ' ' || stated.size() == 1))) {
            return separator;
        }
    }
    return likelySeparator(text);
}

/// The column of each field: by the "#columns" header, or else in order, passing over Anki's own columns.
std::array<std::size_t, FieldCount> fieldColumns(const Headers& headers, char separator)
{
    std::set<std::size_t> special;
    for (const char* key : {"guid column", "notetype column", "deck column", "tags column"}) {
        special.insert(headers.value(key).toULongLong());
    }
    const QStringList names = headers.values.value("columns").trimmed().toLower().split(separator);
    std::array<std::size_t, FieldCount> columns{};
    std::size_t column = 0;
    for (std::size_t field = 0; field < FieldCount; ++field, ++column) {
        while (special.contains(column + 1)) {
            ++column;
        }
        columns.at(field) =
            names.contains("q_1") ? static_cast<std::size_t>(names.indexOf(kFieldNames.at(field))) : column;
    }
    return columns;
}

void readNote(const std::array<std::string, FieldCount>& fields, Markup markup, bool statedChoice, Incoming& item)
{
    static const QRegularExpression flags(R"(^[01](?: +[01])+$)");
    const auto text = [&](std::size_t field) {
        return std::string(trimmed(visibleText(fields.at(field), markup, item.notes)));
    };
    const QString answers = toQt(text(Answers));
    if (!answers.contains(flags)) {
        if (!statedChoice) {
            refuseKind("a note with no options");
        }
        throw sim::InputError("its Answers field is not a list such as 1 0 0 0");
    }
    const QStringList marks = answers.split(' ', Qt::SkipEmptyParts);
    Question& question = item.question;
    for (qsizetype index = 0; index < std::max<qsizetype>(5, marks.size()); ++index) {
        const std::string option = index < 5 ? text(Q1 + index) : "";
        if (!option.empty() && index >= marks.size()) {
            throw sim::InputError("its Answers field is shorter than its options");
        }
        if (!option.empty()) {
            question.options.push_back({.text = option, .correct = marks[index] == u"1"});
        } else if (marks.value(index) == u"1") {
            throw sim::InputError("its Answers field marks an empty option");
        }
    }
    if (text(Kind) == "2" && marks.count("1") > 1) {
        throw sim::InputError("it takes one answer but marks several, so its key is not clear");
    }
    if (text(Kind) == "0") {
        item.notes.insert("A Kprim question comes in as one in which to choose the true statements.");
    }
    question.stem = text(Stem);
    question.title = text(Title);
    question.explanation = text(Extra);
    addSource(item, text(Sources));
    if (std::ranges::any_of(fields, [](const std::string& field) { return field.contains("[sound:"); })) {
        item.notes.insert("A sound cannot be played, and is shown as its name.");
    }
}

} // namespace

void readAnki(std::string_view text, Reading& reading)
{
    const Headers headers = headersOf(text);
    const char separator = separatorOf(headers, text);
    const auto columns = fieldColumns(headers, separator);
    const Markup markup = headers.value("html").toLower() == u"true" ? Markup::Html : Markup::Plain;
    if (!headers.value("tags").isEmpty() || !headers.value("tags column").isEmpty()) {
        reading.notes.insert("Tags were left out.");
    }
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    const auto handle = [&](const Row& row) {
        if (headers.comments.contains(row.line)) {
            return;
        }
        reading.reach(row.line, lines);
        reading.take(row.line, [&](Incoming& item) {
            std::array<std::string, FieldCount> fields;
            std::ranges::transform(columns, fields.begin(), [&](std::size_t column) {
                return column < row.cells.size() ? row.cells[column] : "";
            });
            const QString type = headers.value("notetype") + toQt(headers.cell(row, "notetype column"));
            readNote(fields, markup, type.contains("AllInOne"), item);
            if (row.cells.size() > FieldCount + headers.values.keys().filter(" column").size()) {
                item.notes.insert("Its fields after Extra 1 were left out.");
            }
            const std::string deck = headers.cell(row, "deck column");
            const std::string guid = headers.cell(row, "guid column");
            item.question.category = deck.empty() ? headers.value("deck").toStdString() : deck;
            item.question.title = item.question.title.empty() ? guid : item.question.title;
        });
    };
    readTypedRows(text, separator, handle, [&](sim::Count line) {
        if (!headers.comments.contains(line)) {
            reading.skip(line, kUnclosedQuote);
        }
    });
}

} // namespace app
