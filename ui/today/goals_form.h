#pragma once

#include "app/study/learner.h"
#include "ui/widgets/banner.h"

class QComboBox;

namespace ui {

class DateBox;

/// The exam date, the minutes a day and the target. Each change is saved at once.
class GoalsForm : public QWidget {
    Q_OBJECT

public:
    GoalsForm(app::Learner& learner, Banner* banner);

    void refresh();

private:
    void change(const std::function<void(app::Goals&)>& edit);

    app::Learner* m_learner;
    Banner* m_banner;
    DateBox* m_date;
    QPushButton* m_toggleDate;
    QComboBox* m_minutes;
    QComboBox* m_target;
};

} // namespace ui
