#include "app/exchange/sheet_reader.h"

#include "app/bank/question_reader.h"
#include "app/exchange/extras.h"
#include "app/files.h"
#include "app/lines.h"
#include "sim/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <span>
#include <utility>

namespace app {
namespace {

/// One row's cells, by what they hold.
class Cells {
public:
    Cells(const Row& row, const std::vector<Column>& columns)
    {
        const bool guarded = std::ranges::count(columns, Role::HeadroomId, &Column::role) > 0;
        for (std::size_t at = 0; at < std::min(columns.size(), row.cells.size()); ++at) {
            std::string_view text = row.cells[at];
            text.remove_prefix(guarded && text.starts_with('\'') && needsGuard(text.substr(1)) ? 1 : 0);
            if (columns[at].role != Role::Unused && !trimmed(text).empty()) {
                m_cells.emplace_back(columns[at], columns[at].role == Role::Exhibit ? text : trimmed(text));
            }
        }
    }

    /// Those that are not empty.
    [[nodiscard]] std::vector<std::string> all(Role role, int option = 0) const
    {
        std::vector<std::string> texts;
        for (const auto& [column, text] : m_cells) {
            if (column == Column{role, option}) {
                texts.emplace_back(text);
            }
        }
        return texts;
    }

    /// Several columns in one role give a line each.
    [[nodiscard]] std::string text(Role role, int option = 0) const
    {
        std::string whole;
        for (const std::string& each : all(role, option)) {
            whole.append(whole.empty() ? "" : "\n").append(each);
        }
        return whole;
    }

    /// By position, with the empty ones between.
    [[nodiscard]] std::vector<std::string> options() const
    {
        std::vector<std::string> texts;
        for (const auto& [column, cell] : m_cells) {
            if (column.role == Role::Option) {
                texts.resize(std::max<std::size_t>(texts.size(), column.option + 1));
                if (!std::exchange(texts[column.option], cell).empty()) {
                    throw sim::InputError("two columns are both " + nameOf(column));
                }
            }
        }
        return texts;
    }

    /// A template's unused rows are only numbered.
    [[nodiscard]] bool blank() const
    {
        return std::ranges::all_of(
            m_cells, [](const auto& cell) { return cell.first.role == Role::Title || cell.first.role == Role::Kind; });
    }

private:
    std::vector<std::pair<Column, std::string_view>> m_cells;
};

struct KeyRule {
    KeyMeaning meaning = KeyMeaning::Ask;
    bool someKeyIsZero = false;
};

void readOptions(const Cells& cells, KeyRule rule, Incoming& item)
{
    static const QRegularExpression keyless("open|poll|fill|draw|essay|short|match|numeric|order|cloud|slide",
                                            QRegularExpression::CaseInsensitiveOption);
    if (const std::string kind = cells.text(Role::Kind); !kind.empty() && toQt(kind).contains(keyless)) {
        refuseKind("of the kind " + sim::inQuotes(kind));
    }
    const std::vector<std::string> texts = cells.options();
    std::vector<Option>& options = item.question.options;
    if (texts.empty()) {
        const QString key = toQt(cells.text(Role::Key) + cells.text(Role::RightOption)).toLower();
        if (!QStringList{"true", "t", "false", "f"}.contains(key)) {
            refuseKind("a row with no options");
        }
        addTrueAndFalse(item.question, key.startsWith('t'));
        return;
    }
    for (const std::string& text : cells.all(Role::RightOption)) {
        if (std::ranges::contains(texts, text)) {
            throw sim::InputError("its right option " + sim::inQuotes(text) +
                                  " is among the others too; if that column is the key, say so");
        }
        options.push_back({.text = text, .correct = true});
    }
    std::set<std::size_t> keys;
    for (const std::string& key : cells.all(Role::Key)) {
        keys.merge(resolveKey(key, texts, rule.meaning, rule.someKeyIsZero));
    }
    options.reserve(options.size() + texts.size());
    for (std::size_t place = 0; place < texts.size(); ++place) {
        if (texts[place].empty()) {
            item.notes.insert("An empty option was left out, so the letters after it move up.");
        } else {
            options.push_back({.text = texts[place],
                               .why = cells.text(Role::Feedback, static_cast<int>(place)),
                               .correct = keys.contains(place)});
        }
    }
    item.question.keepOrder = options.size() == 2 && sim::sameIgnoringCase(options[0].text, "true") &&
                              sim::sameIgnoringCase(options[1].text, "false");
}

void readDetails(const Cells& cells, Incoming& item)
{
    Question& question = item.question;
    question.id = isId(cells.text(Role::HeadroomId)) ? cells.text(Role::HeadroomId) : "";
    question.stem = cells.text(Role::Stem);
    question.exhibit = cells.text(Role::Exhibit);
    question.trap = cells.text(Role::Trap);
    question.explanation = cells.text(Role::Explanation);
    question.title = cells.text(Role::Title);
    question.category = cells.text(Role::Category);
    setDomain(item, cells.text(Role::Domain));
    setObjective(item, cells.text(Role::Objective));
    setDifficulty(item, cells.text(Role::Difficulty));
    setTrapKind(item, cells.text(Role::TrapKind));
    const std::string sources = cells.text(Role::Sources);
    for (Lines lines(sources); lines.next();) {
        addSource(item, trimmed(lines.text()));
    }
    if (const QString keep = toQt(cells.text(Role::KeepOrder)).toLower(); !keep.isEmpty()) {
        question.keepOrder = !QStringList{"no", "n", "false", "0"}.contains(keep);
        item.orderStated = true;
    }
    if (!cells.text(Role::Picture).empty()) {
        item.notes.insert("Its picture cannot be shown, and was left out.");
    }
}

/// Such a key is the sign of a sheet that counts from 0.
bool hasKeyZero(const Row& row, const std::vector<Column>& columns)
{
    static const QRegularExpression zero(R"((?<![\d.])0(?:\.0)?(?![\d.]))");
    static const QRegularExpression numbers(R"(^[\d\s,;|.\[\]]+$)");
    for (std::size_t at = 0; at < std::min(columns.size(), row.cells.size()); ++at) {
        if (columns[at].role == Role::Key && toQt(row.cells[at]).contains(zero) &&
            toQt(row.cells[at]).contains(numbers) && std::ranges::count(row.cells, row.cells[at]) == 1) {
            return true;
        }
    }
    return false;
}

const Sheet& chosenSheet(const std::vector<Sheet>& sheets, const std::string& name)
{
    const auto found = std::ranges::find_if(sheets, [&](const Sheet& sheet) {
        return name.empty() ? findHeader(sheet.rows) != nullptr : sim::sameIgnoringCase(sheet.name, name);
    });
    if (sheets.empty() || (found == sheets.end() && !name.empty())) {
        throw sim::InputError(sheets.empty() ? "the workbook is empty"
                                             : "it has no sheet named " + sim::inQuotes(name));
    }
    return found == sheets.end() ? sheets.front() : *found;
}

SheetLayout layoutOf(const Row* header, std::span<const Row> body, const SheetChoices& choices)
{
    SheetLayout layout{.headerLine = header != nullptr ? header->line : 0};
    layout.headers = header != nullptr ? header->cells : std::vector<std::string>();
    layout.samples.resize(layout.headers.size());
    for (const Row& row : body) {
        layout.samples.resize(std::max(layout.samples.size(), row.cells.size()));
        for (std::size_t at = 0; at < row.cells.size(); ++at) {
            if (layout.samples[at].empty()) {
                layout.samples[at] = trimmed(row.cells[at]);
            }
        }
    }
    layout.headers.resize(layout.samples.size());
    layout.columns = choices.columns.empty() ? columnsOf(layout.headers) : choices.columns;
    layout.columns.resize(layout.samples.size());
    // A column named "optionCorrect" that holds nothing but single letters is a key.
    for (std::size_t at = 0; at < layout.columns.size() && choices.columns.empty(); ++at) {
        const auto letter = [&](const Row& row) {
            return at >= row.cells.size() || row.cells[at].empty() ||
                   (row.cells[at].size() == 1 && QByteArray("ABCDEFabcdef").contains(row.cells[at][0]));
        };
        if (layout.columns[at].role == Role::RightOption && layout.headers[at].starts_with("option") &&
            std::ranges::all_of(body, letter)) {
            layout.columns[at].role = Role::Key;
        }
    }
    return layout;
}

void noteUnused(const std::vector<Sheet>& sheets, SheetLayout& layout, Notes& notes)
{
    for (const Sheet& sheet : sheets) {
        layout.sheets.push_back(sheet.name);
        if (sheet.name != layout.sheet) {
            notes.insert("The sheet " + sim::inQuotes(sheet.name) + " was not read.");
        }
    }
    std::vector<std::string> unused;
    for (std::size_t at = 0; at < layout.columns.size(); ++at) {
        if (layout.columns[at].role == Role::Unused && !layout.samples[at].empty()) {
            unused.push_back(layout.headers[at].empty() ? "number " + std::to_string(at + 1)
                                                        : sim::inQuotes(layout.headers[at]));
        }
    }
    if (!unused.empty()) {
        notes.insert("Columns that are not used: " + sim::listed(unused, "and") + '.');
    }
}

void readRow(const Row& row, const Sheet& sheet, const std::vector<Column>& columns, KeyRule rule, Incoming& item)
{
    const Cells cells(row, columns);
    for (auto note = sheet.cellNotes.lower_bound({row.line, 0});
         note != sheet.cellNotes.end() && note->first.first == row.line; ++note) {
        if (note->first.second < columns.size() && columns[note->first.second].role != Role::Unused) {
            item.notes.insert(note->second);
        }
    }
    readOptions(cells, rule, item);
    readDetails(cells, item);
}

} // namespace

SheetLayout readSheets(const std::vector<Sheet>& sheets, const SheetChoices& choices, Reading& reading)
{
    const Sheet& sheet = chosenSheet(sheets, choices.sheet);
    const Row* header = findHeader(sheet.rows);
    if (choices.headerLine) {
        const auto found = std::ranges::lower_bound(sheet.rows, *choices.headerLine, {}, &Row::line);
        header = *choices.headerLine == 0 || found == sheet.rows.end() ? nullptr : &*found;
    }
    auto body = std::span(sheet.rows).subspan(header != nullptr ? header - sheet.rows.data() + 1 : 0);
    // Quizizz's template has a row of instructions.
    if (!body.empty() && std::ranges::count_if(body.front().cells, [](const std::string& cell) {
                             return cell.contains("(required") || cell.contains("(optional");
                         }) >= 2) {
        body = body.subspan(1);
    }
    SheetLayout layout = layoutOf(header, body, choices);
    layout.sheet = sheet.name;
    noteUnused(sheets, layout, reading.notes);
    if (std::ranges::count(layout.columns, Role::Stem, &Column::role) == 0) {
        return layout;
    }
    const KeyRule rule{choices.keys == KeyMeaning::Ask && keysArePositions(layout.headers) ? KeyMeaning::Position
                                                                                           : choices.keys,
                       std::ranges::any_of(body, [&](const Row& row) { return hasKeyZero(row, layout.columns); })};
    std::size_t widest = sheet.delimited && header != nullptr ? header->width : kMostColumns;
    for (std::size_t at = widest; at < layout.columns.size(); ++at) {
        widest = layout.columns[at].role != Role::Unused ? at + 1 : widest;
    }
    for (const Row& row : body) {
        reading.reach(&row - body.data(), body.size());
        if (row.cells.size() > widest) {
            reading.skip(row.line, "it has more cells than the header; a text with the separator in it needs quotes");
        } else if (!Cells(row, layout.columns).blank()) {
            reading.take(row.line, [&](Incoming& item) { readRow(row, sheet, layout.columns, rule, item); });
        }
    }
    return layout;
}

bool needsGuard(std::string_view text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("' \n")));
    return text.find_first_of("=+-@\t\r") == 0;
}

} // namespace app
