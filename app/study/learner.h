#pragma once

#include "app/progress/profile.h"
#include "app/study/study_record.h"

#include <QObject>

#include <random>

namespace app {

using Clock = std::function<QDateTime()>;

/// The open profile. Each change is on disk before it shows; if it cannot be written, it throws and changes nothing.
class Learner : public QObject {
    Q_OBJECT

public:
    /// `seed` starts the shuffles and draws. No profile is open yet.
    Learner(const Library& library, std::uint32_t seed, Clock clock = [] { return QDateTime::currentDateTime(); });
    Learner(const Learner&) = delete;
    Learner(Learner&&) = delete;
    Learner& operator=(const Learner&) = delete;
    Learner& operator=(Learner&&) = delete;
    ~Learner() override;

    [[nodiscard]] const StudyRecord& record() const { return m_record; }
    [[nodiscard]] const Library& library() const { return m_record.library(); }
    [[nodiscard]] const QString& name() const { return m_name; }
    [[nodiscard]] Moment now() const { return Moment::of(m_clock()); }
    [[nodiscard]] QDate today() const { return now().day(); }
    std::uint32_t nextSeed() { return static_cast<std::uint32_t>(m_seeds()); }

    /// Why the profile could not be opened. Nothing can be answered until that is settled.
    [[nodiscard]] const std::optional<StoreError>& problem() const { return m_problem; }
    /// While the problem is damage, the newest backup that is sound.
    [[nodiscard]] const std::optional<Backup>& soundBackup() const { return m_soundBackup; }
    [[nodiscard]] bool saving() const { return m_profile && !m_problem; }

    /// Working through a long log is slow, so each `prepare` does that on any thread, and leaves the record as it is.
    /// What it returns makes the change at once, on this object's thread.
    using Change = std::function<void()>;
    /// A failure becomes the `problem`.
    [[nodiscard]] Change prepareToOpen(const QString& name);
    /// Goes on with another library, as after an import. The old one lives until `replaced` has been handled.
    [[nodiscard]] Change prepareToUse(std::shared_ptr<const Library> library);
    /// Settles the problem by keeping answers in memory alone.
    [[nodiscard]] Change prepareNotToSave();
    /// Restores `source` or, if that is empty, starts afresh. The change returns where the present file is kept.
    [[nodiscard]] std::function<QString()> prepareToRestore(const QString& source);

    void open(const QString& name) { prepareToOpen(name)(); }
    /// The same, for a profile that was read before the library was ready. None may be open.
    void take(OpenedProfile opened) { prepareToTake(std::move(opened))(); }
    void exportProgress(const QString& path) const;
    void exportHistory(const QString& path) const;

    void save(Log more);
    void save(const QString& kind, const QJsonObject& data) { save({.events = {{now(), kind, data}}}); }
    void setFlag(const Entry& entry, bool on);
    void setNote(const Entry& entry, const QString& text);
    void setGoals(const Goals& goals) { save(event::kGoals, goals.toJson()); }
    void releaseForms() { save(event::kRelease, {}); }

    /// Notices a new study day. It runs by itself twice a minute.
    void checkDay();

signals:
    /// The record is another one, so nothing that was under way goes on.
    void replaced();
    /// The record has grown, or the day has turned.
    void changed();

private:
    [[nodiscard]] Change prepareToTake(OpenedProfile opened);
    [[nodiscard]] Change prepareRecord(const Library& library, Log log);
    void backUp() const;
    [[nodiscard]] Profile& profile() const;

    Clock m_clock;
    std::mt19937 m_seeds;
    QString m_name;
    std::shared_ptr<Profile> m_profile;
    std::optional<StoreError> m_problem;
    std::optional<Backup> m_soundBackup;
    std::shared_ptr<const Library> m_library; ///< Null while it is the one that was lent at the start.
    StudyRecord m_record;
    QDate m_day;
};

} // namespace app
