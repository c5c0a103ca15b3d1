#pragma once

#include "app/bank/question.h"
#include "sim/explain/verdict.h"

#include <QObject>

namespace app {

/// What one lab shows: a scenario, and perhaps the question's situation to compare it with.
/// A change that throws InputError leaves all of it as it was.
class LabSession : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    [[nodiscard]] const sim::Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const std::optional<Situation>& situation() const { return m_situation; }
    /// The scenario to draw as "before"; null if there is none, or if nothing has changed.
    [[nodiscard]] const sim::Scenario* before() const;
    [[nodiscard]] static QString beforeName() { return tr("As asked"); }
    /// What to call the scenario beside that one: the name of what is being tried, until a setting is changed by hand.
    [[nodiscard]] QString name() const;
    [[nodiscard]] sim::FieldId lastSlider() const { return m_lastSlider; }
    /// The verdict, led by the reason if the question's situation does not allow the scenario.
    [[nodiscard]] sim::Verdict judged(const sim::Verdict& verdict) const;

    void openSituation(const Situation& situation);
    void tryOut(const sim::Scenario& scenario, const QString& name);
    /// Back to the situation, or without one to the defaults.
    void reset();

    void set(sim::FieldId field, const QString& value);
    void setScenario(const sim::Scenario& scenario);
    void setModel(const sim::Model& model);
    void setGpu(const sim::Gpu& gpu);
    /// A model's config.json or folder, or a scenario's .toml file.
    void openFile(const QString& path);
    /// Sweeps along a slider without moving it.
    void touch(sim::FieldId slider);

signals:
    void changed();

private:
    void show(const sim::Scenario& scenario, const QString& trial);

    sim::Scenario m_scenario;
    std::optional<Situation> m_situation;
    QString m_trial;
    sim::FieldId m_lastSlider = sim::FieldId::Batch;
};

} // namespace app
