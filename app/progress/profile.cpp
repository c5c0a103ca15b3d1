#include "app/progress/profile.h"

#include "app/files.h"
#include "app/preferences.h"

#include <QRegularExpression>

namespace app {
namespace {

using Cause = StoreError::Cause;

/// The prefix keeps clear of the names that Windows reserves, such as CON.
constexpr QLatin1String kFolderPrefix("profile-");

bool neverUsed(const QString& path)
{
    return !QFileInfo::exists(path) && !Backups(path).any();
}

} // namespace

QStringList profileNames()
{
    QStringList names;
    for (const QString& folder :
         QDir(dataFolder()).entryList({kFolderPrefix + '*'}, QDir::Dirs, QDir::Name | QDir::IgnoreCase)) {
        names << folder.mid(kFolderPrefix.size());
    }
    return names;
}

QString checkedNewProfileName(const QString& name)
{
    static const QRegularExpression unsafe(R"([\\/:*?"<>|\p{C}]|\.$)");
    QString trimmed = name.simplified();
    if (trimmed.isEmpty() || trimmed.size() > 40 || trimmed.contains(unsafe)) {
        throw sim::InputError(
            R"(A name has 1 to 40 characters, none of \ / : * ? " < > |, and no full stop at its end.)");
    }
    if (profileNames().contains(trimmed, Qt::CaseInsensitive)) {
        throw sim::InputError("There is already a profile of that name.");
    }
    return trimmed;
}

QString logPathOf(const QString& profile)
{
    return dataFolder() + '/' + kFolderPrefix + profile + "/progress.sqlite";
}

Log readProfile(const QString& name, LogFile::Choices choices)
{
    const QString path = logPathOf(name);
    return neverUsed(path) ? Log() : LogFile(path).read(choices);
}

Profile::Profile(const QString& name) : m_path(logPathOf(name)), m_lock(m_path + ".lock")
{
    const QString folder = QFileInfo(m_path).path();
    QDir().mkpath(folder);
    // However old the lock, Qt leaves it alone while the system says that its owner holds it.
    m_lock.setStaleLockTime(50);
    if (m_lock.tryLock(250) && (!QFileInfo::exists(m_path) || QFileInfo(m_path).isWritable())) {
        return;
    }
    if (m_lock.error() == QLockFile::LockFailedError && QFileInfo(folder).isWritable()) {
        throw StoreError(Cause::InUse, QString("The profile \"%1\" is in use in another Headroom window.").arg(name));
    }
    throw StoreError(Cause::Unwritable, QString("Progress cannot be saved in %1. It is read-only, or the disk is full.")
                                            .arg(QDir::toNativeSeparators(folder)));
}

Log Profile::open()
{
    const std::scoped_lock alone(m_mutex);
    m_sound = false;
    if (neverUsed(m_path)) {
        LogFile::create(m_path);
    }
    Log log = LogFile(m_path).read();
    m_sound = true;
    m_used = log != Log();
    return log;
}

void Profile::append(const Log& more)
{
    const std::scoped_lock alone(m_mutex);
    if (!m_sound) {
        throw StoreError(Cause::Unwritable, "The progress file is not open.");
    }
    // A connection belongs to the thread that made it, so none is kept.
    LogFile(m_path).append(more);
    m_used = true;
}

bool Profile::backUp(QDate today) const
{
    const std::scoped_lock alone(m_mutex);
    return !m_sound || !m_used || Backups(m_path).update(today);
}

void Profile::exportTo(const QString& path) const
{
    if (QFileInfo(path).canonicalFilePath().startsWith(QFileInfo(dataFolder()).canonicalFilePath() + '/')) {
        throw sim::InputError("That would replace a file in Headroom's own data folder. Choose another place.");
    }
    const std::scoped_lock alone(m_mutex);
    copyWhole(m_path, path);
}

Log Profile::stageReplacement(const QString& source)
{
    const std::scoped_lock alone(m_mutex);
    m_stagedIsUsed = false;
    QFile::remove(stagedPath());
    if (source.isEmpty()) {
        LogFile::create(stagedPath());
        return {};
    }
    Log log = LogFile(source).read();
    copyWhole(source, stagedPath());
    m_stagedIsUsed = log != Log();
    return log;
}

QString Profile::replace()
{
    const std::scoped_lock alone(m_mutex);
    const QString draft = stagedPath();
    m_sound = false;
    QString aside;
    for (int number = 1; QFileInfo::exists(m_path) && (aside.isEmpty() || QFileInfo::exists(aside)); ++number) {
        aside = QString("%1/set-aside-%2.sqlite").arg(QFileInfo(m_path).path()).arg(number);
    }
    // A journal belongs to the old file, and would spoil the new one.
    const bool cleared = aside.isEmpty() || QFile::rename(m_path, aside);
    if (cleared && !QFile::rename(m_path + "-journal", (aside.isEmpty() ? draft + ".old" : aside) + "-journal")) {
        QFile::remove(m_path + "-journal");
    }
    if (!cleared || !QFile::rename(draft, m_path)) {
        throw StoreError(Cause::Unwritable, QDir::toNativeSeparators(m_path) + " cannot be replaced.");
    }
    m_sound = true;
    m_used = m_stagedIsUsed;
    return aside;
}

OpenedProfile openProfile(const QString& name, std::shared_ptr<Profile> locked)
{
    OpenedProfile opened{name, std::move(locked)};
    try {
        if (!opened.profile) {
            opened.profile = std::make_shared<Profile>(name);
        }
        opened.log = opened.profile->open();
    } catch (const StoreError& error) {
        opened.problem = error;
        if (error.cause() == Cause::Damaged) {
            opened.backup = Backups(logPathOf(name)).newestSound();
        }
    }
    return opened;
}

} // namespace app
