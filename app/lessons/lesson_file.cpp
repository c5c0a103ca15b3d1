#include "app/lessons/lesson_file.h"

#include "app/files.h"
#include "app/lessons/step_reader.h"
#include "app/toml_fields.h"
#include "sim/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace app {
namespace {

constexpr std::int64_t kFormat = 1;
constexpr const char* kFormatKey = "headroom_lesson";

/// The heading, and then each step. A step whose own first line is mistyped still starts a piece.
std::vector<std::string> piecesOf(const std::string& text)
{
    static const QRegularExpression start(R"(^[ \t]*+\[\[?+[ \t]*+step[ \t]*+\]*+[ \t]*+(?:#.*)?\r?$)",
                                          QRegularExpression::MultilineOption);
    const QString whole = QString::fromLatin1(text); // A character for each byte.
    std::vector<std::string> pieces;
    std::size_t done = 0;
    for (const QRegularExpressionMatch& match : start.globalMatch(whole)) {
        pieces.push_back(text.substr(done, match.capturedStart() - done));
        done = match.capturedStart();
        checkLength(pieces.size());
    }
    pieces.push_back(text.substr(done));
    return pieces;
}

void readHeading(const std::function<toml::table()>& parse, Lesson& lesson)
{
    std::int64_t format = kFormat;
    try {
        const toml::table table = parse();
        const TomlFields fields(table);
        format = fields.number(kFormatKey).value_or(kFormat);
        lesson.title = fields.text("title");
        lesson.summary = fields.optionalText("summary");
        fields.allowOnly({kFormatKey, "title", "summary", "step"});
    } catch (const sim::InputError& error) {
        lesson.problem = error.what();
    }
    if (format > kFormat) {
        throw sim::InputError("this lesson is from a newer Headroom; update this one to read it");
    }
}

Step stepOrDamage(const std::function<Step()>& read, const std::string& source)
{
    try {
        return read();
    } catch (const sim::InputError& error) {
        return {.kind = StepKind::Damaged, .problem = error.what(), .source = source};
    }
}

/// Empty unless all of it is TOML, with any steps as a list of tables.
std::optional<toml::table> wholeDocument(const std::string& text)
{
    try {
        toml::table table = parseShallow(text);
        return !table.contains("step") || table["step"].is_array_of_tables() ? std::optional(std::move(table))
                                                                             : std::nullopt;
    } catch (const sim::InputError&) {
        return std::nullopt;
    }
}

void readPieces(const std::string& text, const Library& library, Lesson& lesson)
{
    const std::vector<std::string> pieces = piecesOf(text);
    readHeading([&] { return parseShallow(pieces.front()); }, lesson);
    std::string linesBefore; // So that messages give the file's own line numbers.
    for (std::size_t index = 1; index < pieces.size(); ++index) {
        linesBefore.append(std::ranges::count(pieces[index - 1], '\n'), '\n');
        const auto read = [&] {
            const toml::table piece = parseShallow(linesBefore + pieces[index]);
            const TomlFields fields(piece);
            fields.allowOnly({"step"});
            if (fields.tables("step").size() != 1) {
                fields.fail("step", "this holds more than one step");
            }
            return readStep(*piece["step"][0].as_table(), library);
        };
        lesson.steps.push_back(stepOrDamage(read, pieces[index]));
    }
}

} // namespace

void checkLength(std::size_t steps)
{
    if (steps > kMostSteps) {
        throw sim::InputError(fmt::format("a lesson has at most {} steps", kMostSteps));
    }
}

bool isLessonFile(const QString& path)
{
    return path.endsWith(".lesson", Qt::CaseInsensitive);
}

Lesson loadLesson(const QString& path, const Library& library)
{
    const QFileInfo file(path);
    return parseFile(path, [&](const std::string& text) {
        Lesson lesson{.id = file.completeBaseName().toStdString(), .title = file.completeBaseName().toStdString()};
        if (const auto document = wholeDocument(text)) {
            readHeading([&] { return parseShallow(text); }, lesson);
            const std::size_t steps = TomlFields(*document).tables("step").size();
            checkLength(steps);
            for (std::size_t index = 0; index < steps; ++index) {
                const toml::table& table = *(*document)["step"][index].as_table();
                lesson.steps.push_back(stepOrDamage([&] { return readStep(table, library); }, stepSource(table)));
            }
        } else {
            readPieces(text, library, lesson);
        }
        if (lesson.steps.empty()) {
            throw sim::InputError(
                "this is not a lesson, since it has no [[step]]. Choose a file that the lesson builder saved");
        }
        return lesson;
    });
}

void saveLesson(const QString& path, const Lesson& lesson)
{
    if (lesson.steps.empty() || toQt(lesson.title).trimmed().isEmpty()) {
        throw sim::InputError("A lesson needs a title and at least one step.");
    }
    checkLength(lesson.steps.size());
    toml::table heading{{kFormatKey, kFormat}, {"title", lesson.title}};
    if (!toQt(lesson.summary).trimmed().isEmpty()) {
        heading.insert("summary", lesson.summary);
    }
    std::ostringstream text;
    text << toml::toml_formatter(heading, toml::format_flags::allow_unicode_strings) << '\n';
    for (const Step& step : lesson.steps) {
        text << '\n' << step.source;
    }
    if (std::ssize(text.view()) > kMostFileBytes) {
        throw sim::InputError("This lesson would pass the limit of " + sim::formatBytes(kMostFileBytes) +
                              " for a file, so it was not saved.");
    }
    writeText(path, text.view());
}

QStringList builtInLessonFiles()
{
    QStringList files;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
        files << file.filePath();
    }
    return files;
}

std::string lessonTitle(const QString& path)
{
    Lesson lesson;
    try {
        readHeading([&] { return parseShallow(piecesOf(readText(path)).front()); }, lesson);
    } catch (const sim::InputError&) {
        return {};
    }
    return lesson.title;
}

} // namespace app
