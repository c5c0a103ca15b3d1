#pragma once

#include "sim/fields.h"
#include "ui/widgets/controls.h"

class QLineEdit;
class QSlider;

namespace ui {

/// A slider over a field's stops, with a box for typing any other value.
class FieldSlider : public QWidget {
    Q_OBJECT

public:
    explicit FieldSlider(const sim::Field& field, sim::Use use = sim::Use::Inference);

    /// A value that differs from `before` stands out.
    void showValue(const sim::Scenario& scenario, const sim::Scenario* before);

signals:
    void grabbed();
    void released();
    void chosen(const QString& value);

private:
    const sim::Field* m_field;
    Label* m_label;
    QLineEdit* m_value;
    QSlider* m_slider;
};

} // namespace ui
