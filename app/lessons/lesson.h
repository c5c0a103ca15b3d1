#pragma once

#include "app/bank/question.h"
#include "sim/measure/experiment.h"

namespace app {

enum class StepKind { Note, Question, Lab, Challenge, Measure, Damaged };

/// As files spell them. No file names the last.
inline constexpr std::array kStepKinds{"note", "question", "lab", "challenge", "measure", "damaged"};

/// What a challenge asks for, besides fitting in memory.
struct Target {
    std::optional<std::int64_t> tokensPerSecond; ///< At least.
    std::optional<std::int64_t> tokenMs;         ///< At most.

    bool operator==(const Target&) const = default;
};

/// One step of a lesson, with its figures filled in.
struct Step {
    StepKind kind = StepKind::Note;
    std::string title;
    std::string ask; ///< A prediction or a task. It shows first, and `text` only with the result.
    std::string text;
    std::string notes; ///< For the presenter alone.

    Question question;
    Situation situation;
    std::optional<sim::Scenario> after; ///< A lab step's change, or a challenge's solution.
    Claims claims;                      ///< About `after`.
    std::vector<sim::FieldId> sliders;  ///< What a challenge lets one change.
    Target target;
    sim::Experiment experiment = sim::Experiment::WeightPrecision;
    std::optional<sim::Report> result; ///< Without one, a measurement runs live.

    std::string problem; ///< Why a damaged step could not be read.
    std::string source;  ///< Its `[[step]]` table. This is what is saved, so even a damaged step loses nothing.
};

struct Lesson {
    std::string id; ///< Its file's name.
    std::string title;
    std::string summary;
    std::vector<Step> steps;
    std::string problem; ///< With what comes before the steps.
};

/// What the step is to its audience: "Chart", "Prediction" and so on.
const char* kindOf(const Step& step);

/// The step's title, or else its first words.
std::string nameOf(const Step& step);

/// Each part that could not be read: "Step 3: ...".
std::vector<std::string> damageIn(const Lesson& lesson);

/// How long it takes to teach, at a usual pace for each kind of step.
int minutesOf(const Lesson& lesson);

/// The question with its options in the order in which a room sees them, which is the same on every run.
Question asPresented(const Question& question);

inline char letterOf(std::size_t option)
{
    return static_cast<char>('A' + option);
}

/// "B", or "A and C".
std::string keyLetters(const Question& question);

} // namespace app
