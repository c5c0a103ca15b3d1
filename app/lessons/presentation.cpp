#include "app/lessons/presentation.h"

#include "app/files.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

#include <algorithm>

namespace app {

Presentation::Presentation(std::vector<Step> steps, For whom, const ProbeSetup& probes, Ticks ticks)
    : m_steps(std::move(steps)),
      m_states(m_steps.size()),
      m_whom(whom),
      m_ticks(std::move(ticks)),
      m_started(m_ticks()),
      m_measurer(probes)
{
    connect(&m_lab, &LabSession::changed, this, [this] {
        if (!m_arriving) {
            m_states[position()].adjusted.insert_or_assign(phase(), m_lab.scenario());
            emit changed();
        }
    });
    connect(&m_measurer, &Measurer::progressed, this,
            [this](double share) { setStatus(fmt::format("Measuring on this machine: {:.0f}%", 100 * share)); });
    connect(&m_measurer, &Measurer::failed, this,
            [this](const MeasureFailure& failure) { setStatus(failure.message.toStdString()); });
    connect(&m_measurer, &Measurer::measured, this, [this](const sim::Report& report) {
        m_states[position()].measured = report;
        setStatus({});
    });
    goToStep(0);
}

std::string Presentation::placeText() const
{
    // The title is the one note that no file holds.
    const std::size_t titles = m_steps.front().kind == StepKind::Note && m_steps.front().source.empty() ? 1 : 0;
    return position() < titles ? "Title" : fmt::format("Step {} of {}", position() + 1 - titles, size() - titles);
}

std::vector<Beat> Presentation::beats(std::size_t step) const
{
    if (m_whom == For::Learner && m_steps[step].kind == StepKind::Question) {
        return {{Phase::Ask}};
    }
    return beatsOf(m_steps[step], m_states[step]);
}

std::optional<Presentation::Place> Presentation::neighbour(int direction) const
{
    const std::vector<Beat> own = beats(position());
    const std::ptrdiff_t index = std::ranges::find(own, m_place.beat) - own.begin() + direction;
    if (index >= 0 && index < std::ssize(own)) {
        return Place{position(), own[index]};
    }
    if (direction > 0) {
        return position() + 1 < size() ? std::optional(Place{position() + 1, beats(position() + 1).front()})
                                       : std::nullopt;
    }
    return position() > 0 ? std::optional(Place{position() - 1, beats(position() - 1).back()}) : std::nullopt;
}

Slide Presentation::slideAt(Place place) const
{
    Slide slide = slideOf(m_steps[place.step], place.beat, m_states[place.step]);
    if (place.beat.phase == Phase::Discuss) {
        const int left = phase() == Phase::Discuss ? secondsLeft() : kDiscussionSeconds;
        slide.aside = left > 0 ? clockText(left) : "Time is up";
    }
    return slide;
}

std::optional<Slide> Presentation::nextSlide() const
{
    const auto place = neighbour(1);
    return place ? std::optional(slideAt(*place)) : std::nullopt;
}

void Presentation::goToStep(std::size_t step)
{
    step = std::min(step, size() - 1);
    goTo(Place{step, beats(step).front()});
}

void Presentation::goTo(const std::optional<Place>& place)
{
    if (!place) {
        return;
    }
    m_measurer.cancel();
    m_states[position()].status.clear();
    m_place = *place;
    m_counting = 0;
    m_typing = false;
    m_deadline = m_ticks() + qint64{1000} * kDiscussionSeconds;
    if (const auto shown = labOf(step(), m_place.beat)) {
        const QScopedValueRollback arriving(m_arriving, true);
        const auto left = state().adjusted.find(phase());
        m_lab.openSituation(shown->first);
        m_lab.tryOut(left != state().adjusted.end() ? left->second : shown->second, {});
        if (!step().sliders.empty()) {
            // The advice under the sliders is about the one last touched.
            m_lab.grab(step().sliders.front());
            m_lab.release();
        }
    }
    emit moved();
    if (canMeasure() && !state().measured) {
        measure();
    } else {
        emit changed();
    }
}

void Presentation::setDiscussed(bool discussed)
{
    m_states[position()].discussed = discussed;
    if (const std::vector<Beat> own = beats(position()); !std::ranges::contains(own, m_place.beat)) {
        goTo(Place{position(), {Phase::Vote}});
    } else {
        emit changed();
    }
}

int Presentation::secondsLeft() const
{
    return static_cast<int>((std::max<qint64>(0, m_deadline - m_ticks()) + 999) / 1000);
}

void Presentation::addSeconds(int seconds)
{
    m_deadline = std::max(m_deadline, m_ticks()) + qint64{1000} * seconds;
    emit changed();
}

std::optional<std::size_t> Presentation::round() const
{
    if (phase() == Phase::Vote || phase() == Phase::Revote) {
        return phase() == Phase::Vote ? 0 : 1;
    }
    return std::nullopt;
}

void Presentation::countFor(std::size_t option)
{
    if (round()) {
        m_counting = option % step().question.options.size();
        m_typing = false;
        emit changed();
    }
}

void Presentation::typeDigit(int digit)
{
    if (const auto which = round()) {
        const int hands = (m_typing ? 10 * state().hands.at(*which).at(m_counting) : 0) + digit;
        if (hands <= kMostHands) {
            setHands(hands);
        }
    }
}

void Presentation::eraseDigit()
{
    if (const auto which = round()) {
        setHands(state().hands.at(*which).at(m_counting) / 10);
    }
}

void Presentation::setHands(int hands)
{
    m_states[position()].hands.at(round().value_or(0)).at(m_counting) = hands;
    m_typing = true;
    setDiscussed(true);
}

std::vector<sim::FieldId> Presentation::sliders() const
{
    const auto shown = labOf(step(), m_place.beat);
    if (!shown) {
        return {};
    }
    return step().kind == StepKind::Challenge ? step().sliders : slidersFor(shown->first.focus);
}

void Presentation::nudge(sim::FieldId slider, int stops)
{
    const sim::Field& field = sim::field(slider);
    const auto stop = static_cast<std::ptrdiff_t>(sim::nearestStop(field, m_lab.scenario())) + stops;
    if (stop >= 0 && stop < std::ssize(field.stops)) {
        m_lab.set(slider, toQt(field.stops[stop]));
    }
}

bool Presentation::canMeasure() const
{
    return step().kind == StepKind::Measure && !step().result;
}

void Presentation::measure()
{
    if (canMeasure()) {
        m_measurer.start(sim::planExperiment(step().experiment, step().situation.scenario).request);
        setStatus("Measuring on this machine…");
    }
}

void Presentation::setStatus(const std::string& status)
{
    m_states[position()].status = status;
    emit changed();
}

std::string clockText(int seconds)
{
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace app
