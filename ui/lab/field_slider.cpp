#include "ui/lab/field_slider.h"

#include "app/files.h"
#include "sim/weights.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace ui {
namespace {

using app::toQt;

/// A click selects the whole value. Until it is edited, it leaves keys such as Ctrl+Z and Ctrl+E to the lab.
class ValueBox : public QLineEdit {
protected:
    bool event(QEvent* event) override
    {
        const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
        if (key != nullptr && key->modifiers().testFlag(Qt::ControlModifier) && !isModified()) {
            event->ignore();
            return false;
        }
        return QLineEdit::event(event);
    }

    void focusInEvent(QFocusEvent* event) override
    {
        QLineEdit::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason) {
            QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection); // After the press.
        }
    }
};

QString labelOf(const sim::Field& field, sim::Use use)
{
    return field.id == sim::FieldId::Batch && use == sim::Use::Training ? FieldSlider::tr("Micro-batch")
                                                                        : toQt(field.label);
}

} // namespace

FieldSlider::FieldSlider(const sim::Field& field, sim::Use use)
    : m_field(&field),
      m_label(makeTag("small", labelOf(field, use))),
      m_value(new ValueBox),
      m_slider(new QSlider(Qt::Horizontal))
{
    setToolTip(toQt(field.help));
    setLayout(column({row({m_label, {m_value, 1}}, 0.2), m_slider}, 0));

    m_value->setObjectName(toQt(field.key + "Value"));
    m_value->setAccessibleName(tr("%1, typed").arg(m_label->plain()));
    m_value->setProperty("role", "value");
    m_value->setAlignment(Qt::AlignRight);
    m_value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_value, &QLineEdit::editingFinished, this, [this] {
        if (m_value->isModified()) {
            m_value->setModified(false);
            emit chosen(m_value->text());
        }
    });

    m_slider->setObjectName(toQt(field.key + "Slider"));
    m_slider->setAccessibleName(m_label->plain());
    m_slider->setRange(0, static_cast<int>(field.stops.size()) - 1);
    m_slider->setPageStep(2);
    connect(m_slider, &QSlider::sliderPressed, this, &FieldSlider::grabbed);
    connect(m_slider, &QSlider::sliderReleased, this, &FieldSlider::released);
    connect(m_slider, &QSlider::valueChanged, this, [this](int stop) { emit chosen(toQt(m_field->stops.at(stop))); });
}

void FieldSlider::showValue(const sim::Scenario& scenario, const sim::Scenario* before)
{
    const std::string value = m_field->get(scenario);
    if (m_field->id == sim::FieldId::Weights) {
        m_label->setPlain(tr("Weights, %1").arg(toQt(sim::weightScheme(scenario))));
    }
    if (m_value->text() != toQt(value)) {
        m_value->setText(toQt(value));
    }
    m_slider->setAccessibleDescription(toQt(value));
    setStyleProperty(m_value, "changed", before != nullptr && m_field->get(*before) != value);
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(static_cast<int>(sim::nearestStop(*m_field, scenario)));
}

} // namespace ui
