#pragma once

#include "app/lessons/lesson.h"
#include "app/measure/local_gpus.h"
#include "app/study/learner.h"

#include <QWidget>

// The dialogs that make a lesson's steps. Each returns at once.
namespace ui {

/// It may throw, and the dialog then says why and stays open.
using StepsHandler = std::function<void(const std::vector<app::Step>&)>;

void askForQuestions(QWidget* parent, app::Learner& learner, const StepsHandler& chosen);
/// From a lab: a chart, a change to predict, or a measurement.
void askForLabStep(QWidget* parent, const app::Library& library, app::LocalGpus& gpus, const StepsHandler& chosen);
/// From a lab: a start that is pinned, and a solution.
void askForChallenge(QWidget* parent, const app::Library& library, app::LocalGpus& gpus, const StepsHandler& chosen);

} // namespace ui
