#include "app/lab/lab_session.h"

#include "app/bank/trial.h"
#include "app/lab/scenario_file.h"
#include "app/lab/settings.h"
#include "app/lab/workload_file.h"

namespace app {

const sim::Scenario* LabSession::before() const
{
    const sim::Scenario* other = m_situation ? &m_situation->scenario : nullptr;
    if (m_pinned) {
        other = &*m_pinned;
    }
    return other != nullptr && !sim::differences(*other, scenario()).empty() ? other : nullptr;
}

QString LabSession::name() const
{
    if (before() == nullptr) {
        return m_situation || m_pinned ? beforeName() : QString();
    }
    return m_now.trial.isEmpty() ? tr("Now") : m_now.trial;
}

sim::Verdict LabSession::judged(const sim::Verdict& verdict) const
{
    const auto reason = m_situation ? whyFixed(*m_situation, scenario()) : std::nullopt;
    return reason ? sim::ruledOut(*reason, verdict) : verdict;
}

std::vector<sim::Remedy> LabSession::remedies(sim::Use use) const
{
    std::set<sim::FieldId> fixed;
    if (m_situation) {
        fixed = {sim::FieldId::Gpu};
        for (const auto& [id, reason] : m_situation->fixed) {
            fixed.insert(id);
        }
    }
    return sim::remedies(scenario(), use, fixed);
}

void LabSession::openSituation(const Situation& situation)
{
    m_situation = situation;
    m_now = {situation.scenario};
    m_pinned.reset();
    m_past.clear();
    m_future.clear();
    emit changed();
}

void LabSession::tryOut(const sim::Scenario& scenario, const QString& name)
{
    State state{scenario, name, lastSlider()};
    for (const sim::FieldId id : sim::differences(m_situation ? m_situation->scenario : m_now.scenario, scenario)) {
        if (sim::field(id).position) {
            state.lastSlider = id;
        }
    }
    show(state);
}

void LabSession::reset()
{
    show({m_situation ? m_situation->scenario : sim::Scenario()});
}

void LabSession::set(sim::FieldId field, const QString& value)
{
    State state{scenario(), {}, sim::field(field).position ? field : lastSlider()};
    applySetting(state.scenario, field, value.toStdString());
    show(state, field);
}

void LabSession::setScenario(const sim::Scenario& scenario)
{
    show({scenario, {}, lastSlider()});
}

void LabSession::setModel(const sim::Model& model)
{
    sim::Scenario next = scenario();
    next.setModel(model);
    setScenario(next);
}

void LabSession::setGpu(const sim::Gpu& gpu)
{
    sim::Scenario next = scenario();
    next.gpu = gpu;
    setScenario(next);
}

bool LabSession::isWorkloadFile(const QString& path)
{
    return path.endsWith(".csv", Qt::CaseInsensitive) || path.endsWith(".tsv", Qt::CaseInsensitive);
}

void LabSession::openFile(const QString& path)
{
    if (path.endsWith(".toml", Qt::CaseInsensitive)) {
        setScenario(loadScenario(path));
    } else if (isWorkloadFile(path)) {
        // Each row is served once, and the longest must be allowed.
        sim::Scenario next = scenario();
        next.workload = loadWorkload(path);
        const auto& rows = *next.workload.list;
        sim::field(sim::FieldId::Requests).set(next, std::to_string(std::min(rows.size(), std::size_t{1} << 20)));
        const sim::Count longest = std::ranges::max(rows, {}, &sim::RequestLengths::total).total();
        sim::field(sim::FieldId::Seq).set(next, std::to_string(std::max(next.seq, longest)));
        setScenario(next);
    } else {
        setModel(loadModel(path));
    }
}

void LabSession::grab(sim::FieldId slider)
{
    m_dragging = true;
    if (std::exchange(m_now.lastSlider, slider) != slider) {
        emit changed();
    }
}

void LabSession::release()
{
    m_dragging = false;
    m_lastEdited.reset();
}

void LabSession::setPinned(bool pinned)
{
    m_pinned = pinned ? std::optional(scenario()) : std::nullopt;
    emit changed();
}

void LabSession::show(State state, std::optional<sim::FieldId> edited)
{
    const bool sameDrag = m_dragging && edited && edited == m_lastEdited;
    if (state.scenario != scenario() && !sameDrag) {
        m_past.push_back(m_now);
        m_future.clear();
    }
    m_lastEdited = edited;
    m_now = std::move(state);
    emit changed();
}

void LabSession::travel(std::vector<State>& from, std::vector<State>& to)
{
    if (!from.empty()) {
        to.push_back(std::exchange(m_now, from.back()));
        from.pop_back();
        m_lastEdited.reset();
        emit changed();
    }
}

} // namespace app
