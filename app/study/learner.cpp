#include "app/study/learner.h"

#include "app/files.h"
#include "app/own_banks/bank_store.h"
#include "app/progress/history_file.h"

#include <QTimer>

#include <algorithm>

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
    close();
}

void Learner::close()
{
    if (m_profile) {
        std::ignore = m_profile->backUp(today());
    }
    m_profile.reset();
    m_unsaved = {};
    backUpBanks(library().ownFolder(), today());
}

void Learner::open(const QString& name)
{
    close();
    take(openProfile(name));
}

void Learner::load()
{
    take(openProfile(m_name, std::move(m_profile)));
}

void Learner::take(OpenedProfile opened)
{
    const bool first = std::exchange(m_name, opened.name).isEmpty();
    m_profile = std::move(opened.profile);
    m_problem = opened.problem;
    std::ignore = m_profile && m_profile->backUp(today()); // After a crash, the newest is behind.
    if (!first) {
        m_record = StudyRecord(library());
    }
    m_record.add(std::move(opened.log));
    emit replaced();
    emit changed();
}

void Learner::useLibrary(std::shared_ptr<const Library> library)
{
    const auto old = std::exchange(m_library, std::move(library));
    m_record = StudyRecord(*m_library, m_unsaved);
    if (saving()) {
        load();
    } else {
        emit replaced();
        emit changed();
    }
}

void Learner::goOnWithoutSaving()
{
    const bool readable = m_problem && m_problem->cause() == StoreError::Cause::Unwritable;
    close();
    m_problem.reset();
    try {
        m_unsaved = readable ? readProfile(m_name) : Log();
    } catch (const StoreError&) {
        m_unsaved = {};
    }
    m_record = StudyRecord(library(), m_unsaved);
    emit replaced();
    emit changed();
}

Profile& Learner::profile() const
{
    if (!m_profile) {
        throw StoreError(StoreError::Cause::Unwritable, "No profile is open for saving.");
    }
    return *m_profile;
}

QString Learner::restore(const QString& source)
{
    QString aside = profile().replaceWith(source);
    load();
    return aside;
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
    } else {
        std::ranges::copy(more.answers, std::back_inserter(m_unsaved.answers));
        std::ranges::copy(more.events, std::back_inserter(m_unsaved.events));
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
