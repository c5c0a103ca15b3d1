#pragma once

#include "app/progress/backups.h"
#include "app/progress/log_file.h"

#include <QLockFile>

#include <memory>
#include <mutex>

namespace app {

/// Those in the data folder, in alphabetical order.
QStringList profileNames();
/// The name without spaces around it. Throws InputError if it is taken, or could not name a folder everywhere.
QString checkedNewProfileName(const QString& name);
QString logPathOf(const QString& profile);

/// Without a lock, so also while a window has it open. Empty if the profile has never been used. Throws StoreError.
Log readProfile(const QString& name, LogFile::Choices choices = LogFile::Choices::Without);

/// One learner's folder, locked against other instances for as long as this lives. Any thread may use it.
class Profile {
public:
    /// Throws a StoreError if it is in use, or cannot be written.
    explicit Profile(const QString& name);

    /// Makes the file on first use. Throws StoreError.
    Log open();
    void append(const Log& more);
    /// Only a file that has been read whole, and has something in it, is backed up. False if that failed.
    [[nodiscard]] bool backUp(QDate today) const;
    void exportTo(const QString& path) const;

    /// Copies `source` beside the present file or, if it is empty, makes a new log there, and returns what that holds.
    /// Throws if `source` cannot be read.
    [[nodiscard]] Log stageReplacement(const QString& source);
    /// Keeps the present file aside, and returns where. Then puts the staged one in its place.
    QString replace();

private:
    [[nodiscard]] QString stagedPath() const { return m_path + ".next"; }

    QString m_path;
    QLockFile m_lock;
    mutable std::mutex m_mutex; ///< A copy made during a write would be damaged.
    bool m_sound = false;       ///< The file has been read whole.
    bool m_used = false;
    bool m_stagedIsUsed = false;
};

/// A profile with its log, or with the reason why that could not be read.
struct OpenedProfile {
    QString name;
    std::shared_ptr<Profile> profile; ///< Null if it could not be locked.
    Log log;
    std::optional<StoreError> problem;
    std::optional<Backup> backup; ///< If the file is damaged, the newest that is sound.
};

/// Locks the profile, unless it is handed over locked, and reads it.
OpenedProfile openProfile(const QString& name, std::shared_ptr<Profile> locked = {});

} // namespace app
