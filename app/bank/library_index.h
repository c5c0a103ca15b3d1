#pragma once

#include "app/bank/question.h"

#include <QByteArray>
#include <QStringList>

namespace app {

/// What choosing and searching need to know of a question, without reading the whole of it.
struct Entry {
    std::string id;
    std::string objective;
    const Domain* domain = nullptr; ///< Null for a user's question that is mapped to none.
    std::string difficulty;
    const TrapKind* trapKind = nullptr;
    bool hasLab = false;
    std::optional<std::int64_t> order;
    const Drill* drill = nullptr;
    QByteArray stem;       ///< A drill's title.
    QByteArray searchText; ///< What shows before the answer, in lower case.
    QByteArray toml;
    QString bank; ///< The name of the user's bank that holds it; empty if it is built in.
    QString category;
    bool overrides = false; ///< It is the user's copy of a built-in question.
    QByteArray cache;       ///< If it came from the cache, its long texts point into this shared copy of that.

    [[nodiscard]] bool own() const { return !bank.isEmpty(); }
};

struct Indexed {
    std::vector<Entry> entries;
    QStringList problems; ///< What could not be read in the user's banks.
};

Entry entryOf(const Question& question);

/// The questions of each file, in order. Files that have not changed come from `cacheFile`, which may be empty,
/// missing, damaged or unwritable. Throws InputError if one of `files` cannot be read, but never for `ownFiles`.
Indexed indexFiles(const QStringList& files, const QStringList& ownFiles, const QString& cacheFile);

} // namespace app
