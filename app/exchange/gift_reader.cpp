#include "app/exchange/extras.h"
#include "app/exchange/formats.h"
#include "app/exchange/rich_text.h"
#include "app/lines.h"
#include "sim/error.h"
#include "sim/text.h"

#include <QByteArray>

#include <algorithm>
#include <utility>

namespace app {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool escapeAt(std::string_view text, std::size_t at)
{
    return text[at] == '\\' && at + 1 < text.size() && std::string_view("~=#{}:\\n").find(text[at + 1]) != kNone;
}

/// Text as it is written. A search passes over what is escaped.
struct Span {
    std::string_view raw;

    [[nodiscard]] std::size_t findAny(std::string_view marks, std::size_t from = 0) const
    {
        for (std::size_t at = from; at < raw.size(); at += escapeAt(raw, at) ? 2 : 1) {
            if (marks.find(raw[at]) != kNone) {
                return at;
            }
        }
        return kNone;
    }

    /// `mark` is one character, repeated.
    [[nodiscard]] std::size_t findRun(std::string_view mark) const
    {
        std::size_t at = findAny(mark);
        while (at != kNone && !raw.substr(at).starts_with(mark)) {
            at = findAny(mark, at + 1);
        }
        return at;
    }

    /// Keeps what comes before `at`, and returns what follows the mark there.
    Span cut(std::size_t at, std::size_t markSize = 1)
    {
        const Span rest{at == kNone ? "" : raw.substr(at + markSize)};
        raw = raw.substr(0, at);
        return rest;
    }

    [[nodiscard]] std::string unescaped() const
    {
        std::string text;
        for (std::size_t at = 0; at < raw.size(); ++at) {
            const bool escaped = escapeAt(raw, at);
            at += escaped ? 1 : 0;
            text += escaped && raw[at] == 'n' ? '\n' : raw[at];
        }
        return text;
    }

    /// Takes off a prefix such as "[html]".
    Markup takeMarkup(Markup otherwise)
    {
        raw = trimmed(raw);
        for (const auto& [prefix, markup] :
             {std::pair("[html]", Markup::Html), std::pair("[markdown]", Markup::Markdown),
              std::pair("[plain]", Markup::Plain), std::pair("[moodle]", Markup::Plain)}) {
            if (raw.starts_with(prefix)) {
                raw.remove_prefix(std::string_view(prefix).size());
                return markup;
            }
        }
        return otherwise;
    }

    /// Takes off a prefix such as "%50%".
    std::optional<double> takeWeight()
    {
        raw = trimmed(raw);
        const std::size_t end = raw.starts_with('%') ? raw.find('%', 1) : kNone;
        bool number = false;
        const double weight =
            end == kNone ? 0 : QByteArrayView(raw.substr(1, end - 1)).toByteArray().replace(',', '.').toDouble(&number);
        if (!number) {
            return std::nullopt;
        }
        raw.remove_prefix(end + 1);
        return weight;
    }
};

std::string textOf(Span span, Markup inherited, Incoming& item)
{
    const Markup markup = span.takeMarkup(inherited);
    return visibleText(span.unescaped(), markup, item.notes);
}

void readChoices(Span answers, Markup markup, Incoming& item)
{
    if (answers.findAny("~=") != 0) {
        throw sim::InputError("there is text before its first ~ or =");
    }
    std::vector<double> weights;
    std::vector<std::size_t> marked;
    for (std::size_t at = 0; at != kNone;) {
        if (weights.size() == kMostOptions) {
            throw sim::InputError(R"(it has over 9 options; write \~ and \= for those signs in a text)");
        }
        const std::size_t next = answers.findAny("~=", at + 1);
        Span option{answers.raw.substr(at + 1, next - at - 1)};
        const bool right = answers.raw[at] == '=';
        if (right) {
            marked.push_back(weights.size());
        }
        weights.push_back(option.takeWeight().value_or(right ? 100 : 0));
        const Span feedback = option.cut(option.findAny("#"));
        item.question.options.push_back({.text = textOf(option, markup, item), .why = textOf(feedback, markup, item)});
        at = next;
    }
    if (marked.size() > 1) {
        throw sim::InputError(R"(it has several = signs, so its key is not clear; write \= for one in a text)");
    }
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const bool right = marked.empty() ? weights[index] > 0 : index == marked.front();
        if (!marked.empty() && right != (weights[index] >= 100)) {
            throw sim::InputError("its = and its weights name different keys");
        }
        if (!right && weights[index] > 0) {
            item.notes.insert("An option with partial credit counts as wrong.");
        }
        item.question.options[index].correct = right;
    }
}

void readAnswers(Span answers, Markup markup, Incoming& item)
{
    if (answers.raw.empty()) {
        refuseKind("an essay question");
    }
    if (answers.raw.starts_with('#')) {
        refuseKind("a numerical question");
    }
    if (answers.findAny("~") != kNone) {
        readChoices(answers, markup, item);
        return;
    }
    if (answers.findAny("=") != kNone && answers.raw.find("->") != kNone) {
        refuseKind("a matching question");
    }
    Span ifWrong = answers.cut(answers.findAny("#"));
    const Span ifRight = ifWrong.cut(ifWrong.findAny("#"));
    const auto says = [&](const char* word) { return sim::sameIgnoringCase(trimmed(answers.raw), word); };
    const bool key = says("T") || says("TRUE");
    if (!key && !says("F") && !says("FALSE")) {
        refuseKind("a short-answer question");
    }
    addTrueAndFalse(item.question, key);
    for (Option& option : item.question.options) {
        option.why = textOf(option.correct ? ifRight : ifWrong, markup, item);
    }
}

void readItem(Span stem, Incoming& item)
{
    if (stem.raw.starts_with("::")) {
        Span title{stem.raw.substr(2)};
        if (const std::size_t end = title.findRun("::"); end != kNone) {
            stem = title.cut(end, 2);
            item.question.title = title.unescaped();
        }
    }
    const Markup markup = stem.takeMarkup(Markup::Plain);
    const std::size_t opening = stem.findAny("{}");
    if (opening == kNone) {
        refuseKind("a description");
    }
    const std::size_t closing = stem.findAny("{}", opening + 1);
    if (stem.raw[opening] != '{' || closing == kNone || stem.raw[closing] != '}') {
        throw sim::InputError(
            R"(it has an unpaired brace; write \{ or \} for one in a text, and no blank line inside a question)");
    }
    const Span tail = stem.cut(closing);
    if (tail.findAny("{}") != kNone) {
        throw sim::InputError(
            R"(it has more braces after its answers; put a blank line between questions, and write \{ in a text)");
    }
    Span answers = stem.cut(opening);
    const Span general = answers.cut(answers.findRun("####"), 4);
    readAnswers({trimmed(answers.raw)}, markup, item);
    item.question.stem =
        visibleText(stem.unescaped() + (tail.raw.empty() ? "" : "_____" + tail.unescaped()), markup, item.notes);
    item.question.explanation = textOf(general, markup, item);
}

/// The lines between two blank ones.
struct Block {
    sim::Count line = 0;
    std::string text;
    std::string_view extras;
    std::string_view idNumber;
    bool tagged = false;

    void addComment(std::string_view comment)
    {
        constexpr std::string_view kExtras = "// headroom:";
        if (comment.starts_with(kExtras)) {
            extras = comment.substr(kExtras.size());
            return;
        }
        if (const std::size_t at = comment.find("[id:"); at != kNone) {
            idNumber = comment.substr(at + 4, comment.find(']', at) - at - 4);
        }
        tagged = tagged || comment.find("[tag:") != kNone;
    }
};

void takeBlock(const Block& block, const std::string& category, Reading& reading)
{
    if (block.text.empty()) {
        return;
    }
    if (block.tagged) {
        reading.notes.insert("Tags were left out.");
    }
    reading.take(block.line, [&](Incoming& item) {
        item.question.category = category;
        item.question.title = block.extras.empty() ? block.idNumber : "";
        readItem({trimmed(block.text)}, item);
        applyExtras(block.extras, item);
    });
}

} // namespace

void readGift(std::string_view text, Reading& reading)
{
    constexpr std::string_view kCategory = "$CATEGORY:";
    std::string category;
    Block block;
    for (Lines lines(text); lines.next();) {
        const std::string_view line = trimmed(lines.text());
        if (line.empty()) {
            takeBlock(std::exchange(block, {}), category, reading);
            reading.reach(lines.offset(), text.size());
        } else if (line.starts_with("//")) {
            block.addComment(line);
        } else if (block.text.empty() && line.starts_with(kCategory)) {
            category = categoryOf(line.substr(kCategory.size()));
        } else {
            block.line = block.text.empty() ? lines.number() : block.line;
            block.text.append(lines.text()).append("\n");
        }
    }
    takeBlock(block, category, reading);
}

} // namespace app
