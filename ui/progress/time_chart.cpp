#include "ui/progress/time_chart.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QBarSeries>
#include <QLineSeries>

namespace ui {

using app::toQt;

TimeChart::TimeChart(const char* name, Form form) : PointChart(name)
{
    if (form == Form::Columns) {
        m_bars = new QBarSeries;
        m_bars->setBarWidth(0.6);
        addSeries(m_bars);
    } else {
        m_band = new QAreaSeries(new QLineSeries(this), new QLineSeries(this));
        m_line = new QLineSeries;
        addSeries(m_band);
        addSeries(m_line);
    }
}

void TimeChart::refresh()
{
    const std::vector<app::ChartPoint>& points = shown().points;
    QList<double> values;
    QList<QPointF> line;
    QList<QPointF> lows;
    QList<QPointF> highs;
    for (const app::ChartPoint& point : points) {
        values << point.value;
        // A lone day has no width, so its band is given some.
        for (const double x :
             points.size() == 1 ? QList<double>{point.x - 0.15, point.x + 0.15} : QList<double>{point.x}) {
            line << QPointF(x, point.value);
            lows << QPointF(x, point.low);
            highs << QPointF(x, point.high);
        }
    }
    const double last = points.empty() ? 0 : points.back().x;
    if (m_bars != nullptr) {
        setBars(m_bars, {values}, {tokens().accent});
    } else {
        QColor band = tokens().accent;
        band.setAlphaF(0.2F);
        m_band->lowerSeries()->replace(lows);
        m_band->upperSeries()->replace(highs);
        m_band->setBrush(band);
        m_band->setPen(Qt::NoPen);
        m_line->replace(line);
        m_line->setPen(QPen(tokens().accent, 2));
    }
    constexpr double kFewestColumns = 5;
    frame({-0.5, 0, std::max(last + 1, m_bars != nullptr ? kFewestColumns : 1), shown().most},
          QMarginsF(em(3), em(2.2), em(0.5), em(1.6)));
}

QRectF TimeChart::areaOf(std::size_t point) const
{
    const std::vector<app::ChartPoint>& points = shown().points;
    const double x = points.at(point).x;
    const double left = point > 0 ? (points[point - 1].x + x) / 2 : x - 0.5;
    const double right = point + 1 < points.size() ? (points[point + 1].x + x) / 2 : x + 0.5;
    return {at(left, shown().most), at(right, 0)};
}

void TimeChart::paintUnder(QPainter& painter)
{
    PointChart::paintUnder(painter);
    if (shown().points.empty()) {
        return;
    }
    const double step = std::max(1.0, roundStep(shown().most, 5));
    for (int line = 0; line * step <= shown().most; ++line) {
        drawGridLine(painter, line * step, toQt(sim::formatNumber(line * step) + shown().unit));
    }
}

void TimeChart::paintLabels(QPainter& painter)
{
    const std::vector<app::ChartPoint>& points = shown().points;
    if (const auto target = shown().target) {
        drawLimit(painter, QPolygonF({at(range().left(), *target), at(range().right(), *target)}));
        painter.setFont(paintFont(0.92, true));
        drawTag(painter, tr("Target"), at(range().right(), *target) - QPointF(0, em(0.2)),
                Qt::AlignRight | Qt::AlignBottom, tokens().bad, rect());
    }
    double free = -HUGE_VAL;
    for (const app::ChartPoint& point : points) {
        if (const double x = at(point.x, 0).x(); x >= free && (x < width() - em(1.8) || &point == points.data())) {
            drawTick(painter, point.x, toQt(point.label));
            free = x + em(4.4);
        }
    }
    const app::ChartPoint& named = points.at(current().value_or(shown().leading));
    painter.setFont(paintFont(0.92, true));
    drawText(painter, toQt(named.text()), {0, 0}, Qt::AlignLeft | Qt::AlignTop, tokens().text);
}

} // namespace ui
