#pragma once

#include "app/bank/library.h"

namespace app {

/// New texts for some of the user's banks, to be written all together or not at all.
struct BankChange {
    struct File {
        QString bank;
        /// Empty where there is no file.
        std::optional<std::string> before;
        std::optional<std::string> after;
    };

    QString description; ///< What "Undo" is followed by.
    std::vector<File> files;
};

QString bankPath(const QString& folder, const QString& bank);
/// Its bytes, if there is such a bank. Throws InputError.
std::optional<std::string> bankText(const QString& folder, const QString& bank);

/// A name that can be a file's on every system, spelt as an existing bank's if they differ only in letter case.
QString bankNameFor(const QString& folder, const QString& wanted);

/// Gathers changes to single questions. All else in their files stays as it was typed.
class BankEdits {
public:
    explicit BankEdits(const Library& library) : m_library(&library) {}

    /// Replaces the own question with this id, wherever it is, or else adds it to `bank`.
    void put(const Question& question, const QString& bank);
    void remove(const Entry& entry);

    /// Throws InputError if a file cannot be read, is no longer what the library read, or would pass its limit.
    [[nodiscard]] BankChange change(const QString& description) const;

private:
    struct Edits {
        std::unordered_map<std::string_view, std::string> replaced; ///< By the old passage.
        std::string added;
    };

    static std::string edited(const std::string& text, const Edits& edits);

    const Library* m_library;
    std::map<QString, Edits> m_banks;
};

/// Replaces the own question with this id, or else adds it to the bank with about this name.
BankChange savingOf(const Question& question, const QString& bank, const Library& library);
/// Deletes an own question, which for a copy of a built-in one brings the original back.
BankChange removalOf(const Entry& entry, const Library& library);

} // namespace app
