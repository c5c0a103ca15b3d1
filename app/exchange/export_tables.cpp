#include "app/bank/library.h"
#include "app/exchange/formats.h"
#include "app/exchange/sheet_reader.h"
#include "app/files.h"
#include "app/study/attempt.h"
#include "app/table.h"
#include "sim/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace app {
namespace {

std::string letterAt(std::size_t place)
{
    return {static_cast<char>('A' + place)};
}

std::vector<std::string> keyLetters(const Question& question)
{
    std::vector<std::string> letters;
    for (std::size_t place = 0; place < question.options.size(); ++place) {
        if (question.options[place].correct) {
            letters.push_back(letterAt(place));
        }
    }
    return letters;
}

std::string cellOf(const Question& question, Column column)
{
    const auto option = [&](std::string Option::* text) {
        return column.option < std::ssize(question.options) ? question.options[column.option].*text : "";
    };
    switch (column.role) {
    case Role::Stem:
        return question.stem;
    case Role::Option:
        return option(&Option::text);
    case Role::Feedback:
        return option(&Option::why);
    case Role::Key:
        return fmt::to_string(fmt::join(keyLetters(question), ", "));
    case Role::Explanation:
        return question.explanation;
    case Role::Category:
        return question.category;
    case Role::Title:
        return question.title;
    case Role::Domain:
        return std::string(question.domain != nullptr ? question.domain->id : "");
    case Role::Objective:
        return question.objective;
    case Role::Difficulty:
        return question.difficulty;
    case Role::Exhibit:
        return question.exhibit;
    case Role::Trap:
        return question.trap;
    case Role::TrapKind:
        return std::string(question.trapKind != nullptr ? question.trapKind->id : "");
    case Role::Sources:
        return fmt::to_string(fmt::join(question.sources, "\n"));
    case Role::KeepOrder:
        return question.keepOrder ? "yes" : "no";
    default:
        return question.id;
    }
}

/// On one line and with no quote, so a field needs no quoting. Anki would also act on "[sound:…]" and "[latex]".
std::string html(const std::string& text)
{
    return toQt(text).toHtmlEscaped().replace('[', "&#91;").replace('\t', "&#9;").replace('\n', "<br>").toStdString();
}

std::string paragraph(const std::string& lead, const std::string& text)
{
    return text.empty() ? "" : "<p>" + (lead.empty() ? "" : "<b>" + lead + "</b> ") + html(text) + "</p>";
}

std::string cardOf(const Question& question)
{
    std::string front = paragraph("", question.stem);
    front += question.exhibit.empty() ? "" : "<pre>" + html(question.exhibit) + "</pre>";
    std::string back = paragraph("Answer:", sim::listed(keyLetters(question), "and"));
    for (std::size_t place = 0; place < question.options.size(); ++place) {
        const Option& option = question.options[place];
        front += paragraph(letterAt(place) + '.', option.text);
        if (option.correct || !option.why.empty()) {
            back += paragraph((option.correct ? "✓ " : "✗ ") + letterAt(place) + '.',
                              option.text + (option.why.empty() ? "" : '\n' + option.why));
        }
    }
    back += paragraph("The trap:", question.trap) + paragraph("", question.explanation);
    for (const std::string& source : question.sources) {
        back += paragraph("Source:", source);
    }
    return fmt::format("<div align=left>{}</div>\t<div align=left>{}</div>", front, back);
}

} // namespace

std::string asCsv(const std::vector<Question>& questions)
{
    std::size_t mostOptions = 2;
    std::ranges::for_each(questions,
                          [&](const Question& each) { mostOptions = std::max(mostOptions, each.options.size()); });
    std::vector<Column> columns = columnChoices();
    std::erase_if(columns, [&](Column column) {
        return std::set{Role::Unused, Role::RightOption, Role::Kind, Role::Picture}.contains(column.role) ||
               std::cmp_greater_equal(column.option, mostOptions);
    });
    Table table(1);
    std::ranges::transform(columns, std::back_inserter(table.front()), nameOf);
    for (const Question& question : questions) {
        std::vector<Cell>& row = table.emplace_back();
        for (const Column column : columns) {
            const std::string text = cellOf(question, column);
            row.emplace_back(needsGuard(text) ? '\'' + text : text);
        }
    }
    return "\xEF\xBB\xBF" + toCsv(table); // Without the mark, Excel assumes its own code page.
}

std::string asAnkiText(const std::vector<Question>& questions)
{
    std::string text = "#separator:tab\n#html:true\n#notetype:Basic\n#deck:Headroom\n#guid column:3\n#tags column:4\n";
    for (const Question& question : questions) {
        QString tags = "headroom";
        for (const std::string_view tag :
             {question.domain != nullptr ? question.domain->id : "", std::string_view(question.category)}) {
            tags += tag.empty()
                        ? ""
                        : " headroom::" + toQt(tag).remove('"').simplified().replace(' ', '_').replace('/', "::");
        }
        // A card's options never move, and in a file the key is often the first.
        text += fmt::format("{}\theadroom-{}\t{}\n", cardOf(Attempt(question, stableHash(question.id)).question()),
                            question.id, tags.toStdString());
    }
    return text;
}

} // namespace app
