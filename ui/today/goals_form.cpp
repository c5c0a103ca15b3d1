#include "ui/today/goals_form.h"

#include "app/progress/written_time.h"
#include "ui/today/date_box.h"

#include <QComboBox>

namespace ui {

GoalsForm::GoalsForm(app::Learner& learner, Banner* banner)
    : m_learner(&learner),
      m_banner(banner),
      m_date(new DateBox),
      m_toggleDate(makeButton({}, "toggleDate", "quiet")),
      m_minutes(makeList(tr("Time each day"), "minutes")),
      m_target(makeList(tr("Your target"), "target"))
{
    m_date->setObjectName("examDate");
    m_date->setAccessibleName(tr("Exam date"));
    for (const int minutes : {10, 15, 20, 30, 45, 60, 90, 120, 180}) {
        m_minutes->addItem(tr("%1 minutes").arg(minutes), minutes);
    }
    for (int percent = 50; percent <= 95; percent += 5) {
        m_target->addItem(tr("%1% right").arg(percent), percent);
    }
    connect(m_date, &DateBox::entered, this, [this](const QString& text) {
        change([&](app::Goals& goals) { goals.examDay = app::parseExamDay(text, m_learner->today()); });
    });
    connect(m_toggleDate, &QPushButton::clicked, this, [this] {
        change([this](app::Goals& goals) {
            goals.examDay = goals.examDay.isValid() ? QDate() : m_learner->today().addDays(28);
        });
        if (m_date->isVisible()) {
            m_date->setFocus(Qt::TabFocusReason);
        }
    });
    connect(m_minutes, &QComboBox::activated, this,
            [this] { change([this](app::Goals& goals) { goals.minutesADay = m_minutes->currentData().toInt(); }); });
    connect(m_target, &QComboBox::activated, this,
            [this] { change([this](app::Goals& goals) { goals.targetPercent = m_target->currentData().toInt(); }); });
    setLayout(row({{captioned(tr("Exam date (optional)"), row({{m_date, 20}, m_toggleDate, nullptr}, 0.3)), 1},
                   {captioned(m_minutes->accessibleName(), m_minutes), 1},
                   {captioned(m_target->accessibleName(), m_target), 1}},
                  1.2));
}

void GoalsForm::refresh()
{
    const app::Goals& goals = m_learner->record().goals();
    m_date->setVisible(goals.examDay.isValid());
    m_date->setDay(goals.examDay, m_learner->today());
    m_toggleDate->setText(goals.examDay.isValid() ? tr("Clear") : tr("Set a date"));
    m_minutes->setCurrentIndex(m_minutes->findData(goals.minutesADay));
    m_target->setCurrentIndex(m_target->findData(goals.targetPercent));
}

void GoalsForm::change(const std::function<void(app::Goals&)>& edit)
{
    m_banner->attempt([&] {
        app::Goals goals = m_learner->record().goals();
        edit(goals);
        if (goals != m_learner->record().goals()) {
            m_learner->setGoals(goals);
        }
    });
    refresh();
}

} // namespace ui
