#pragma once

#include "app/study/plan.h"
#include "ui/screen.h"

namespace ui {

class Banner;
class GoalsForm;
class PageSlot;

/// What to do now, and one button that starts it.
class TodayScreen : public Screen {
    Q_OBJECT

public:
    explicit TodayScreen(app::Learner& learner);

signals:
    void examRequested();
    void lessonRequested(const QString& path);

protected:
    void refresh() override;

private:
    QWidget* makeWelcome();
    QWidget* makePlan(const app::Plan& plan);
    QLayout* makeTiles(const app::Plan& plan);
    void startDiagnostic();
    void practiseWeakest();

    Banner* m_banner;
    PageSlot* m_slot;
    GoalsForm* m_goals;
};

} // namespace ui
