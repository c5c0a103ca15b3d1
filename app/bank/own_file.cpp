#include "app/bank/own_file.h"

#include "app/bank/figures.h"
#include "app/bank/trial.h"
#include "app/files.h"
#include "app/lines.h"
#include "app/toml_fields.h"

#include <QRegularExpression>

#include <algorithm>

namespace app {
namespace {

constexpr const char* kFormatKey = "headroom_bank";

bool opensQuestion(std::string_view line)
{
    if (!line.starts_with("[[")) {
        return false;
    }
    std::string bare(line.substr(0, line.find('#')));
    std::erase_if(bare, [](char each) { return each == ' ' || each == '\t'; });
    return bare == "[[question]]";
}

/// What would close the string or comment that valid TOML stops in; empty if it stops in none.
std::string_view awaitedCloser(std::string_view text)
{
    std::string_view closer;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char each = text[at];
        const auto tripled = [&] { return at + 2 < text.size() && text[at + 1] == each && text[at + 2] == each; };
        if (closer.empty() && each == '#') {
            closer = "\n";
        } else if (closer.empty() && (each == '"' || each == '\'')) {
            closer = text.substr(at, tripled() ? 3 : 1);
            at += closer.size() - 1;
        } else if (each == '\\' && closer.starts_with('"')) {
            ++at;
        } else if (closer.starts_with(each) && (closer.size() == 1 || tripled())) {
            // Further quotes before three closing ones belong to the string.
            at = closer.size() == 1 ? at : std::min(text.find_first_not_of(each, at), text.size()) - 1;
            closer = {};
        }
    }
    return closer;
}

/// Whether the text stops inside a string of several lines, where "[[question]]" is only text.
bool endsInString(std::string_view text)
{
    const std::string_view closer = awaitedCloser(text);
    if (closer.size() < 3) {
        return false;
    }
    try {
        parseShallow(std::string(text) + '\n' + std::string(closer));
        return true;
    } catch (const sim::InputError&) {
        return false;
    }
}

void checkHeading(std::string_view text)
{
    const toml::table table = parseShallow(text);
    const TomlFields heading(table);
    if (heading.number(kFormatKey).value_or(1) > 1) {
        heading.fail(kFormatKey, "this file is from a newer Headroom; update this one to read it");
    }
    for (const std::string& key : heading.keys()) {
        if (key != kFormatKey) {
            heading.fail(key, "this is not a question file, where each question starts with a line [[question]]");
        }
    }
}

} // namespace

QStringList ownFilesIn(const QString& folder)
{
    QStringList files;
    if (!folder.isEmpty()) {
        for (const QFileInfo& file :
             QDir(folder).entryInfoList({"?*.toml"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
            files << file.filePath();
        }
    }
    return files;
}

bool isOwnFile(std::string_view text)
{
    for (Lines lines(text); lines.next();) {
        if (const std::string_view line = trimmed(lines.text()); !line.empty() && !line.starts_with('#')) {
            return line.starts_with(kFormatKey);
        }
    }
    return false;
}

std::vector<Passage> passagesOf(std::string_view text)
{
    constexpr int kMostQuotedOpenings = 16;
    std::vector<Passage> passages;
    std::size_t start = 0;
    int quotedOpenings = 0;
    for (Lines lines(text); lines.next();) {
        const std::string_view line = trimmed(lines.text());
        if (opensQuestion(line)) {
            if (passages.empty()) {
                checkHeading(text.substr(0, lines.offset()));
            }
            if (passages.empty() || ++quotedOpenings > kMostQuotedOpenings || !endsInString(passages.back().text)) {
                passages.push_back({lines.number()});
                start = lines.offset();
                quotedOpenings = 0;
            }
        }
        // Comments after a question's last line are about the next.
        const bool comment = line.starts_with('#') && !line.ends_with(R"(""")") && !line.ends_with("'''");
        if (!passages.empty() && !line.empty() && !comment) {
            passages.back().text = trimmed(text.substr(start, lines.offset() + lines.text().size() - start));
        }
    }
    if (passages.empty()) {
        checkHeading(text);
    }
    return passages;
}

Question readPassage(const Passage& passage, Rules rules)
{
    try {
        const toml::table table = parseShallow(passage.text);
        const TomlFields file(table);
        file.allowOnly({"question"});
        const std::vector<TomlFields> questions = file.tables("question");
        if (questions.size() != 1) {
            file.fail("question", "each question starts with a line [[question]]");
        }
        return readQuestion(questions.front(), QDir(":/"), rules);
    } catch (const sim::InputError& error) {
        static const QRegularExpression place(R"(^line (\d+))");
        const QString message = error.what();
        const QRegularExpressionMatch match = place.match(message);
        const sim::Count line = passage.line + std::max(1, match.captured(1).toInt()) - 1;
        throw sim::InputError("line " + std::to_string(line) + (match.hasMatch() ? "" : ": ") +
                              message.mid(match.capturedLength()).toStdString());
    }
}

Question asShown(Question question)
{
    fillFigures(question);
    for (const Option& option : question.options) {
        std::ignore = outcomeOf(question, option);
    }
    return question;
}

} // namespace app
