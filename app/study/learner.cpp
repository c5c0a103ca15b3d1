#include "app/study/learner.h"

#include "app/files.h"
#include "app/own_banks/bank_store.h"
#include "app/progress/history_file.h"

#include <QTimer>

namespace app {

Learner::Learner(const Library& library, std::uint32_t seed, Clock clock)
    : m_clock(std::move(clock)), m_seeds(seed), m_record(library), m_day(today())
{
    auto* timer = new QTimer(this);
    timer->callOnTimeout(this, &Learner::checkDay);
    timer->start(std::chrono::seconds(30));
}

Learner::~Learner()
{
    backUp();
}

void Learner::backUp() const
{
    std::ignore = m_profile && m_profile->backUp(today());
    backUpBanks(library().ownFolder(), today());
}

Learner::Change Learner::prepareRecord(const Library& library, Log log)
{
    return [this, record = std::make_shared<StudyRecord>(library, std::move(log))] {
        m_record = std::move(*record);
        emit replaced();
        emit changed();
    };
}

Learner::Change Learner::prepareToOpen(const QString& name)
{
    backUp();
    return prepareToTake(openProfile(name, name == m_name ? m_profile : nullptr));
}

Learner::Change Learner::prepareToTake(OpenedProfile opened)
{
    std::ignore = opened.profile && opened.profile->backUp(today()); // After a crash, the newest is behind.
    const Change replaceRecord = prepareRecord(library(), std::exchange(opened.log, {}));
    return [this, opened, replaceRecord] {
        m_name = opened.name;
        m_profile = opened.profile;
        m_problem = opened.problem;
        m_soundBackup = opened.backup;
        replaceRecord();
    };
}

Learner::Change Learner::prepareToUse(std::shared_ptr<const Library> library)
{
    const Change replaceRecord = prepareRecord(*library, m_record.log());
    return [this, next = std::move(library), replaceRecord] {
        const auto old = std::exchange(m_library, next);
        replaceRecord();
    };
}

Learner::Change Learner::prepareNotToSave()
{
    backUp();
    Log log;
    try {
        log = m_problem && m_problem->cause() == StoreError::Cause::Unwritable ? readProfile(m_name) : Log();
    } catch (const StoreError&) {
        log = {};
    }
    return [this, replaceRecord = prepareRecord(library(), std::move(log))] {
        m_profile.reset();
        m_problem.reset();
        replaceRecord();
    };
}

Profile& Learner::profile() const
{
    if (!m_profile) {
        throw StoreError(StoreError::Cause::Unwritable, "No profile is open for saving.");
    }
    return *m_profile;
}

std::function<QString()> Learner::prepareToRestore(const QString& source)
{
    return [this, replaceRecord = prepareRecord(library(), profile().stageReplacement(source))] {
        QString aside = profile().replace();
        std::ignore = profile().backUp(today());
        m_problem.reset();
        replaceRecord();
        return aside;
    };
}

void Learner::exportProgress(const QString& path) const
{
    profile().exportTo(path);
}

void Learner::exportHistory(const QString& path) const
{
    writeText(path, historyCsv(saving() ? readProfile(m_name, LogFile::Choices::With).answers : m_record.answers()));
}

void Learner::save(Log more)
{
    if (m_problem) {
        throw StoreError(*m_problem);
    }
    if (m_profile) {
        m_profile->append(more);
    }
    m_record.add(std::move(more));
    emit changed();
}

void Learner::setFlag(const Entry& entry, bool on)
{
    save(event::kFlag, {{"question", toQt(entry.id)}, {"on", on}});
}

void Learner::setNote(const Entry& entry, const QString& text)
{
    save(event::kNote, {{"question", toQt(entry.id)}, {"text", text.trimmed()}});
}

void Learner::checkDay()
{
    if (std::exchange(m_day, today()) != today()) {
        std::ignore = m_profile && m_profile->backUp(m_day);
        emit changed();
    }
}

} // namespace app
