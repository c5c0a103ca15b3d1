#include "ui/progress/point_chart.h"

#include "app/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/keyboard.h"

#include <QKeyEvent>

namespace ui {

PointChart::PointChart(const char* name) : ChartView(name)
{
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(em(19));
}

void PointChart::setData(app::ProgressChart figures)
{
    m_data = std::move(figures);
    m_current.reset();
    QStringList lines{app::toQt(m_data.caption)};
    if (m_data.target) {
        lines << tr("Target: %1%2").arg(*m_data.target).arg(app::toQt(m_data.unit));
    }
    for (const app::ChartPoint& point : m_data.points) {
        lines << app::toQt(point.text());
    }
    setAccessibleName(app::toQt(m_data.title));
    setAccessibleDescription(m_data.points.empty() ? app::toQt(m_data.whenEmpty) : lines.join('\n'));
    refresh();
}

std::optional<std::size_t> PointChart::pointAt(QPointF position) const
{
    for (std::size_t point = 0; point < m_data.points.size(); ++point) {
        if (areaOf(point).contains(position)) {
            return point;
        }
    }
    return std::nullopt;
}

void PointChart::setCurrent(std::optional<std::size_t> point)
{
    if (std::exchange(m_current, point) != point) {
        viewport()->setCursor(point ? Qt::PointingHandCursor : Qt::ArrowCursor);
        // A screen reader says the new name as the arrows move.
        setAccessibleName(
            app::toQt(point && hasFocus() ? m_data.title + ", " + m_data.points.at(*point).text() : m_data.title));
        viewport()->update();
    }
}

void PointChart::paintUnder(QPainter& painter)
{
    if (m_current) {
        painter.fillRect(areaOf(*m_current), tokens().accentSoft);
        if (hasFocus()) {
            painter.setPen(QPen(tokens().text, 1.5));
            painter.drawRect(areaOf(*m_current).adjusted(1, 0, -1, 0));
        }
    }
}

void PointChart::paintOver(QPainter& painter)
{
    if (m_data.points.empty()) {
        painter.setFont(paintFont(1));
        painter.setPen(tokens().muted);
        painter.drawText(rect().adjusted(em(1), 0, -em(1), 0), Qt::AlignCenter | Qt::TextWordWrap,
                         app::toQt(m_data.whenEmpty));
    } else {
        paintLabels(painter);
    }
    if (hasFocus() && !m_current) {
        drawFocusRing(painter, rect(), em(0.45));
    }
}

void PointChart::mouseMoveEvent(QMouseEvent* event)
{
    setCurrent(pointAt(event->position()));
}

void PointChart::mousePressEvent(QMouseEvent* event)
{
    if (const auto point = pointAt(event->position()); point && event->button() == Qt::LeftButton) {
        emit picked(*point);
    }
}

void PointChart::leaveEvent(QEvent* /*event*/)
{
    setCurrent(std::nullopt);
}

void PointChart::focusInEvent(QFocusEvent* /*event*/)
{
    setCurrent(m_data.points.empty() ? std::nullopt : std::optional(m_data.leading));
    viewport()->update();
}

void PointChart::focusOutEvent(QFocusEvent* /*event*/)
{
    setCurrent(std::nullopt);
    viewport()->update();
}

void PointChart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const std::size_t count = m_data.points.size();
    const bool back = key == Qt::Key_Left || key == Qt::Key_Up;
    if (count > 0 && (back || key == Qt::Key_Right || key == Qt::Key_Down)) {
        setCurrent((m_current.value_or(0) + (back ? count - 1 : 1)) % count);
    } else if (m_current && !event->isAutoRepeat() &&
               (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit picked(*m_current);
    } else {
        event->ignore();
    }
}

} // namespace ui
