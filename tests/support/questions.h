#pragma once

#include "app/exchange/import_file.h"
#include "app/files.h"
#include "tests/support/programs.h"

#include <utility>

// For tests of imports and own banks.
namespace testing {

/// "stem | a | *b#why": a star marks a key.
inline QString outline(const app::Question& question)
{
    QStringList parts{app::toQt(question.stem)};
    for (const app::Option& option : question.options) {
        parts << app::toQt((option.correct ? "*" : "") + option.text + (option.why.empty() ? "" : '#' + option.why));
    }
    return parts.join(" | ");
}

/// Each question's outline, and then "line: cause" for each item that is skipped.
inline QStringList outlines(const app::ImportedFile& file)
{
    QStringList lines;
    for (const app::Incoming& item : file.reading.questions) {
        lines << outline(item.question);
    }
    for (const app::Skipped& item : file.reading.skipped) {
        lines << QString("%1: %2").arg(item.line).arg(
            std::array{"other", "broken", "ambiguous"}.at(std::to_underlying(item.cause)));
    }
    return lines;
}

inline QString notesOf(const app::ImportedFile& file)
{
    app::Notes all = file.reading.notes;
    for (const app::Incoming& item : file.reading.questions) {
        all.insert(item.notes.begin(), item.notes.end());
    }
    QString text;
    for (const std::string& note : all) {
        text += app::toQt(note) + '\n';
    }
    return text;
}

inline QString importSample(const QString& name)
{
    return HEADROOM_TEST_DATA "/import/" + name;
}

} // namespace testing
