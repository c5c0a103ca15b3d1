#include "app/lab/lab_session.h"

#include "app/bank/trial.h"
#include "app/lab/settings.h"
#include "sim/limits.h"

namespace app {

const sim::Scenario* LabSession::before() const
{
    return m_situation && !sim::differences(m_situation->scenario, m_scenario).empty() ? &m_situation->scenario
                                                                                       : nullptr;
}

QString LabSession::name() const
{
    if (before() == nullptr) {
        return beforeName();
    }
    return m_trial.isEmpty() ? tr("Now") : m_trial;
}

sim::Verdict LabSession::judged(const sim::Verdict& verdict) const
{
    const auto reason = m_situation ? whyRuledOut(*m_situation, m_scenario) : std::nullopt;
    // The simulator's own verdict already leads with a limit that is broken.
    return reason && reason != sim::obstacle(m_scenario) ? sim::ruledOut(*reason, verdict) : verdict;
}

void LabSession::openSituation(const Situation& situation)
{
    m_situation = situation;
    reset();
}

void LabSession::tryOut(const sim::Scenario& scenario, const QString& name)
{
    for (const sim::FieldId id : sim::differences(m_situation ? m_situation->scenario : m_scenario, scenario)) {
        if (sim::field(id).position) {
            m_lastSlider = id;
        }
    }
    show(scenario, name);
}

void LabSession::reset()
{
    m_lastSlider = sim::FieldId::Batch;
    show(m_situation ? m_situation->scenario : sim::Scenario(), {});
}

void LabSession::set(sim::FieldId field, const QString& value)
{
    sim::Scenario next = m_scenario;
    applySetting(next, field, value.toStdString());
    if (sim::field(field).position) {
        m_lastSlider = field;
    }
    setScenario(next);
}

void LabSession::setScenario(const sim::Scenario& scenario)
{
    show(scenario, scenario == m_scenario ? m_trial : QString());
}

void LabSession::setGpu(const sim::Gpu& gpu)
{
    sim::Scenario next = m_scenario;
    next.gpu = gpu;
    setScenario(next);
}

void LabSession::setModel(const sim::Model& model)
{
    sim::Scenario next = m_scenario;
    next.setModel(model);
    setScenario(next);
}

void LabSession::openFile(const QString& path)
{
    if (path.endsWith(".toml", Qt::CaseInsensitive)) {
        setScenario(loadScenario(path));
    } else {
        setModel(loadModel(path));
    }
}

void LabSession::touch(sim::FieldId slider)
{
    if (m_lastSlider != slider) {
        m_lastSlider = slider;
        emit changed();
    }
}

void LabSession::show(const sim::Scenario& scenario, const QString& trial)
{
    m_scenario = scenario;
    m_trial = trial;
    emit changed();
}

} // namespace app
