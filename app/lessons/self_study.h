#pragma once

#include "app/lessons/presentation.h"
#include "app/study/attempt.h"
#include "app/study/learner.h"

#include <QElapsedTimer>

namespace app {

/// A lesson that one learner follows, with their answers going into their record.
class SelfStudy {
public:
    SelfStudy(Learner& learner, const Lesson& lesson, const ProbeSetup& probes);

    [[nodiscard]] Presentation& presentation() { return m_presentation; }
    /// Null unless the step is a question.
    [[nodiscard]] Attempt* attempt();

    /// Stores the answer, and only then reveals it. Does nothing unless as many options are chosen as there are keys.
    /// A question that only the lesson carries is marked, but has no place in the record. Nor has any answer while
    /// the profile cannot be opened.
    void submit();

private:
    Learner* m_learner;
    Presentation m_presentation;
    std::map<std::size_t, Attempt> m_attempts;
    QElapsedTimer m_onThisStep;
};

} // namespace app
