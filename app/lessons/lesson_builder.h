#pragma once

#include "app/bank/library.h"
#include "app/lessons/lesson.h"

// Making and changing steps. Each function throws an InputError rather than make a step that could not be read back.
namespace app {

Step noteStep(const Library& library);
/// A question that is not built in is carried whole. `seed` draws a drill's values.
Step questionStep(const Library& library, const Entry& entry, std::uint32_t seed = 1);
/// With a change, the step first asks what it will do.
Step labStep(const Library& library, const Situation& situation, const std::optional<sim::Scenario>& after);
Step measureStep(const Library& library, sim::Experiment experiment, const sim::Scenario& scenario);
Step measureStep(const Library& library, const sim::Report& result);

/// Makes a challenge of a lab step's change, which becomes its solution. The room may move the sliders that the change
/// moves. If the step is about speed and the solution is faster, it must match that too.
Step challengeStep(const Library& library, const Step& lab);
/// The sliders that a challenge could offer: its own, and the usual ones for its focus.
std::vector<sim::FieldId> sliderChoices(const Step& challenge);
/// Refuses rules under which it starts solved, or its solution fails.
Step withRules(const Library& library, const Step& challenge, const std::vector<sim::FieldId>& sliders,
               const Target& target);

/// Some questions, to present or print without saving a lesson.
Lesson lessonOf(const Library& library, const Entries& entries, const std::string& title);

/// Which of `title`, `ask`, `text` and `notes` the step may have.
std::vector<std::string> wordKeysOf(const Step& step);
/// One of those as it was typed, with its figures in braces.
std::string written(const Step& step, const std::string& key);
/// With these texts under their keys.
Step reworded(const Library& library, const Step& step, const std::map<std::string, std::string>& words);

} // namespace app
