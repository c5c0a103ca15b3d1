#pragma once

#include "app/lab/lab_session.h"
#include "app/lessons/slide.h"
#include "app/measure/measurer.h"

#include <QDeadlineTimer>

#include <functional>

namespace app {

/// A lesson under way: the place in it, the votes, the sliders and the measurements. It has no access to a study
/// record.
class Presentation : public QObject {
    Q_OBJECT

public:
    /// A lone learner answers a question in one beat, with no vote.
    enum class For { Room, Learner };
    /// Milliseconds that never go back.
    using Ticks = std::function<qint64()>;

    static constexpr int kDiscussionSeconds = 120;
    static constexpr int kMostHands = 999;

    /// There must be at least one step. Questions are shown with their options in the order given.
    Presentation(
        std::vector<Step> steps, For whom, const ProbeSetup& probes,
        Ticks ticks = [] { return QDeadlineTimer::current().deadline(); });

    [[nodiscard]] std::size_t size() const { return m_steps.size(); }
    [[nodiscard]] std::size_t position() const { return m_place.step; }
    /// "Step 3 of 7", as the lesson numbers them: its title is no step.
    [[nodiscard]] std::string placeText() const;
    [[nodiscard]] const Step& step() const { return m_steps[m_place.step]; }
    [[nodiscard]] const StepState& state() const { return m_states[m_place.step]; }
    [[nodiscard]] Phase phase() const { return m_place.beat.phase; }
    [[nodiscard]] Slide slide() const { return slideAt(m_place); }
    /// Empty at the end.
    [[nodiscard]] std::optional<Slide> nextSlide() const;
    [[nodiscard]] bool atStart() const { return !neighbour(-1); }
    [[nodiscard]] bool atEnd() const { return !neighbour(1); }
    [[nodiscard]] int secondsGone() const { return static_cast<int>((m_ticks() - m_started) / 1000); }

    void next() { goTo(neighbour(1)); }
    void back() { goTo(neighbour(-1)); }
    void goToStep(std::size_t step);

    /// Adds or drops this question's discussion and second vote. Counting hands adds them too.
    void setDiscussed(bool discussed);
    [[nodiscard]] int secondsLeft() const;
    void addSeconds(int seconds);

    /// 0 or 1 while hands can be counted.
    [[nodiscard]] std::optional<std::size_t> round() const;
    /// The option whose count is being typed.
    [[nodiscard]] std::size_t counting() const { return m_counting; }
    void countFor(std::size_t option);
    /// The first digit replaces the option's count.
    void typeDigit(int digit);
    void eraseDigit();

    /// Changes to it show on the slide. It means nothing while there are no `sliders`.
    [[nodiscard]] LabSession& lab() { return m_lab; }
    [[nodiscard]] std::vector<sim::FieldId> sliders() const;
    /// Moves a slider by a number of stops.
    void nudge(sim::FieldId slider, int stops);

    [[nodiscard]] bool canMeasure() const;
    /// Runs the step's experiment on this machine. It also runs when the step is first reached.
    void measure();

signals:
    /// To another beat. `changed` follows.
    void moved();
    void changed();

private:
    struct Place {
        std::size_t step = 0;
        Beat beat;
    };

    [[nodiscard]] std::vector<Beat> beats(std::size_t step) const;
    [[nodiscard]] std::optional<Place> neighbour(int direction) const;
    [[nodiscard]] Slide slideAt(Place place) const;
    void goTo(const std::optional<Place>& place);
    void setHands(int hands);
    void setStatus(const std::string& status);

    std::vector<Step> m_steps;
    std::vector<StepState> m_states;
    For m_whom;
    Ticks m_ticks;
    qint64 m_started;
    qint64 m_deadline = 0;
    Place m_place;
    std::size_t m_counting = 0;
    bool m_typing = false;
    bool m_arriving = false;
    LabSession m_lab;
    Measurer m_measurer;
};

/// "1:05".
std::string clockText(int seconds);

} // namespace app
