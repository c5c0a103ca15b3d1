#include "app/lessons/self_study.h"

#include "app/study/round.h"

namespace app {
namespace {

/// Another teacher's question may have the same id.
bool isInLibrary(const Library& library, const Question& question)
{
    const Entry* entry = library.find(question.id);
    return entry != nullptr && (entry->drill != nullptr || askedPartOf(*entry).stem == question.stem);
}

} // namespace

SelfStudy::SelfStudy(Learner& learner, const Lesson& lesson, const ProbeSetup& probes)
    : m_learner(&learner), m_presentation(presentedSteps(lesson), Presentation::For::Learner, probes)
{
    QObject::connect(&m_presentation, &Presentation::moved, &m_presentation, [this] { m_onThisStep.start(); });
    m_onThisStep.start();
}

Attempt* SelfStudy::attempt()
{
    const Step& step = m_presentation.step();
    if (step.kind != StepKind::Question) {
        return nullptr;
    }
    if (!m_attempts.contains(m_presentation.position())) {
        m_attempts.try_emplace(m_presentation.position(), step.question, m_learner->nextSeed());
    }
    return &m_attempts.at(m_presentation.position());
}

void SelfStudy::submit()
{
    Attempt* current = attempt();
    if (current == nullptr || current->revealed() || current->stillToChoose() != 0) {
        return;
    }
    if (!m_learner->problem() && isInLibrary(m_learner->library(), current->question())) {
        m_learner->save({.answers = {answerOf(*current, m_learner->now(), Mode::Practice, m_onThisStep.elapsed())}});
    }
    current->reveal();
}

} // namespace app
