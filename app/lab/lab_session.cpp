#include "app/lab/lab_session.h"

#include "app/bank/trial.h"
#include "app/lab/settings.h"

namespace app {
namespace {

constexpr std::size_t kMostUndoSteps = 200;

} // namespace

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
    if (m_situation && use != sim::Use::Training) {
        std::set<sim::FieldId> withLoad = fixed;
        withLoad.insert({sim::FieldId::Batch, sim::FieldId::Seq});
        if (std::vector<sim::Remedy> found = sim::remedies(scenario(), use, withLoad); !found.empty()) {
            return found;
        }
    }
    return sim::remedies(scenario(), use, fixed);
}

std::optional<sim::Count> LabSession::promptToFillSequence() const
{
    const sim::Scenario& now = scenario();
    const bool fallsShort = !m_situation && now.seq != sim::Scenario().seq && now.input + now.output < now.seq;
    return fallsShort ? std::optional(now.seq - now.output) : std::nullopt;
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
    apply([&](sim::Scenario& next) { next.setModel(model); });
}

void LabSession::setGpu(const sim::Gpu& gpu)
{
    apply([&](sim::Scenario& next) { next.gpu = gpu; });
}

void LabSession::apply(const ScenarioChange& change)
{
    sim::Scenario next = scenario();
    change(next);
    setScenario(next);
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
        if (m_past.size() == kMostUndoSteps) {
            m_past.erase(m_past.begin());
        }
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
