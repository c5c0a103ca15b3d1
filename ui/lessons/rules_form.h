#pragma once

#include "app/lessons/lesson.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;

namespace ui {

/// What a challenge lets the room change, and the speed that it asks for.
class RulesForm : public QWidget {
    Q_OBJECT

public:
    explicit RulesForm(const app::Step& challenge);

    [[nodiscard]] std::vector<sim::FieldId> sliders() const;
    [[nodiscard]] app::Target target() const;

signals:
    void edited();

private:
    QLineEdit* makeNumber(const QString& title, const char* name, std::optional<std::int64_t> value) const;

    std::vector<std::pair<sim::FieldId, QCheckBox*>> m_sliders;
    QLineEdit* m_rate;
    QLineEdit* m_time;
};

} // namespace ui
