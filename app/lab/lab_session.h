#pragma once

#include "app/bank/question.h"
#include "app/lab/lab_file.h"
#include "sim/explain/verdict.h"
#include "sim/make_it_fit.h"

#include <QObject>

namespace app {

/// What one lab shows: a scenario, its history, and perhaps another to compare it with.
/// A change that throws InputError leaves all of it as it was.
class LabSession : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    [[nodiscard]] const sim::Scenario& scenario() const { return m_now.scenario; }
    [[nodiscard]] const std::optional<Situation>& situation() const { return m_situation; }
    /// The scenario to draw as "before": the pinned one, or else the question's. Null if it would be the same.
    [[nodiscard]] const sim::Scenario* before() const;
    [[nodiscard]] QString beforeName() const { return m_pinned ? tr("Pinned") : tr("As asked"); }
    /// What to call the scenario beside that one: the name of what is being tried, until a setting is changed by hand.
    [[nodiscard]] QString name() const;
    [[nodiscard]] sim::FieldId lastSlider() const { return m_now.lastSlider; }
    /// The verdict, led by the reason if the question's situation fixes a setting that has changed.
    [[nodiscard]] sim::Verdict judged(const sim::Verdict& verdict) const;
    /// Within what the question's situation allows. The load that it asks an engine to hold is cut only as a last
    /// resort.
    [[nodiscard]] std::vector<sim::Remedy> remedies(sim::Use use) const;
    /// If a sequence length has been chosen that the Speed tab's requests fall short of, the prompt that fills it.
    [[nodiscard]] std::optional<sim::Count> promptToFillSequence() const;

    /// Starts afresh, with no history and no pin.
    void openSituation(const Situation& situation);
    void tryOut(const sim::Scenario& scenario, const QString& name);
    /// Back to the situation, or without one to the defaults.
    void reset();

    void set(sim::FieldId field, const QString& value);
    void setScenario(const sim::Scenario& scenario);
    void setModel(const sim::Model& model);
    void setGpu(const sim::Gpu& gpu);
    void apply(const ScenarioChange& change);

    /// Sweeps along a slider. Until `release`, its changes are one step to undo.
    void grab(sim::FieldId slider);
    void release();

    [[nodiscard]] bool pinned() const { return m_pinned.has_value(); }
    void setPinned(bool pinned);

    [[nodiscard]] bool canUndo() const { return !m_past.empty(); }
    [[nodiscard]] bool canRedo() const { return !m_future.empty(); }
    void undo() { travel(m_past, m_future); }
    void redo() { travel(m_future, m_past); }

signals:
    void changed();

private:
    struct State {
        sim::Scenario scenario;
        QString trial;
        sim::FieldId lastSlider = sim::FieldId::Batch;
    };

    void show(State state, std::optional<sim::FieldId> edited = {});
    void travel(std::vector<State>& from, std::vector<State>& to);

    State m_now;
    std::vector<State> m_past;
    std::vector<State> m_future;
    std::optional<Situation> m_situation;
    std::optional<sim::Scenario> m_pinned;
    bool m_dragging = false;
    std::optional<sim::FieldId> m_lastEdited;
};

} // namespace app
