#include "ui/charts/sweep_chart.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QLineSeries>
#include <QStackedBarSeries>

#include <bit>

namespace ui {

using app::toQt;
using sim::kGib;

SweepChart::SweepChart() : ChartView("sweepChart"), m_bars(new QStackedBarSeries)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    for (QAreaSeries*& area : m_areas) {
        area = new QAreaSeries(new QLineSeries(this), new QLineSeries(this));
        addSeries(area);
    }
    m_bars->setBarWidth(0.6);
    addSeries(m_bars);
}

void SweepChart::setSweep(sim::Sweep sweep)
{
    m_sweep = std::move(sweep);
    setAccessibleName(title());
    refresh();
}

QSize SweepChart::sizeHint() const
{
    return {em(20), em(9)};
}

QString SweepChart::title() const
{
    QString label = toQt(sim::field(m_sweep.along).label);
    if (label[1].isLower()) {
        label[0] = label[0].toLower();
    }
    return tr("GiB on each GPU, by %1").arg(label);
}

void SweepChart::refresh()
{
    if (m_sweep.points.empty()) {
        return;
    }
    double highest = 1e-3;
    for (const sim::SweepPoint& point : m_sweep.points) {
        if (point.budget) {
            highest = std::max({highest, point.budget->total() / kGib, point.budget->usable / kGib});
        }
    }
    for (QAreaSeries* area : m_areas) {
        area->setVisible(m_sweep.continuous);
    }
    m_bars->setVisible(!m_sweep.continuous);
    m_sweep.continuous ? fillAreas() : fillBars();

    const double pad = m_sweep.continuous ? 0 : 0.5;
    const double left = QFontMetricsF(paintFont()).horizontalAdvance(toQt(sim::formatNumber(std::max(highest, 100.0))));
    frame({QPointF(m_sweep.points.front().x - pad, 0), QPointF(m_sweep.points.back().x + pad, highest * 1.05)},
          {left + em(0.8), 1.0 * em(2.3), 1.0 * em(0.6), 1.0 * em(1.5)});
}

void SweepChart::fillAreas()
{
    QList<QPointF> edge;
    for (const sim::SweepPoint& point : m_sweep.points) {
        edge << QPointF(point.x, 0);
    }
    for (std::size_t part = 0; part < m_areas.size(); ++part) {
        m_areas[part]->lowerSeries()->replace(edge);
        for (qsizetype index = 0; index < edge.size(); ++index) {
            edge[index].ry() += m_sweep.points[index].budget.value_or(sim::Budget()).part(sim::kParts[part]) / kGib;
        }
        m_areas[part]->upperSeries()->replace(edge);
        m_areas[part]->setBrush(brushOf(sim::kParts[part]));
        m_areas[part]->setPen(Qt::NoPen);
    }
}

void SweepChart::fillBars()
{
    QList<QList<double>> values;
    QList<QBrush> fills;
    for (const sim::Part part : sim::kParts) {
        QList<double>& heights = values.emplace_back();
        for (const sim::SweepPoint& point : m_sweep.points) {
            heights << point.budget.value_or(sim::Budget()).part(part) / kGib;
        }
        fills << brushOf(part);
    }
    setBars(m_bars, values, fills);
}

void SweepChart::paintUnder(QPainter& painter)
{
    drawTitle(painter, title());
    if (!m_sweep.continuous && !m_sweep.points.empty()) {
        const QRectF band(at(m_sweep.current - 0.45, range().bottom()), at(m_sweep.current + 0.45, 0));
        painter.fillRect(band.adjusted(0, -em(0.9), 0, em(1.5)), tokens().accentSoft);
    }
    const double step = roundStep(range().height(), std::clamp(static_cast<int>(plot().height()) / em(1.8), 2, 6));
    for (int line = 0; line * step <= range().height(); ++line) {
        drawGridLine(painter, line * step, toQt(sim::formatPlain(line * step)));
    }
}

void SweepChart::paintOver(QPainter& painter)
{
    QPolygonF limit;
    const double reach = m_sweep.continuous ? 0 : 0.5;
    for (const sim::SweepPoint& point : m_sweep.points) {
        if (point.budget) {
            limit << at(point.x - reach, point.budget->usable / kGib)
                  << at(point.x + reach, point.budget->usable / kGib);
        }
    }
    if (limit.isEmpty()) {
        return;
    }
    drawLimit(painter, m_sweep.continuous ? QPolygonF({limit.first(), limit.last()}) : limit);
    if (!m_sweep.continuous) {
        paintBarLabels(painter);
        return;
    }
    if (m_sweep.largestFit > 0) {
        const QString edge = toQt(sim::formatCount(m_sweep.largestFit));
        painter.setFont(paintFont(0.92, true));
        drawText(painter,
                 m_sweep.along == sim::FieldId::Seq ? tr("fits up to %1 tokens").arg(edge)
                                                    : tr("fits up to batch %1").arg(edge),
                 {plot().right(), 0}, Qt::AlignRight | Qt::AlignTop, tokens().bad);
    }
    paintAreaLabels(painter);
}

void SweepChart::paintAreaLabels(QPainter& painter)
{
    const auto last = static_cast<std::uint64_t>(range().right());
    const std::uint64_t step = std::max<std::uint64_t>(1, std::bit_ceil(last) / (plot().width() > em(50) ? 8 : 4));
    drawTick(painter, 1, "1");
    for (std::uint64_t tick = step; tick <= last; tick += step) {
        drawTick(painter, static_cast<double>(tick), toQt(sim::formatNumber(static_cast<double>(tick))));
    }

    // Each area is named near the right edge, where it is thickest.
    painter.setFont(paintFont(0.92, true));
    const sim::SweepPoint& near = m_sweep.points[m_sweep.points.size() * 7 / 8];
    const sim::Budget parts = near.budget.value_or(sim::Budget());
    double below = 0;
    for (const sim::Part part : sim::kParts) {
        const QPointF bottom = at(near.x, below);
        below += parts.part(part) / kGib;
        const QPointF top = at(near.x, below);
        // The name keeps to the taller side of the limit's line.
        QRectF room(top, bottom);
        if (const double y = at(0, parts.usable / kGib).y(); y > room.top() && y < room.bottom()) {
            y > room.center().y() ? room.setBottom(y) : room.setTop(y);
        }
        if (room.height() > em(1.5)) {
            drawText(painter, sim::partName(part), room.center(), Qt::AlignCenter, inkOn(brushOf(part).color()),
                     plot().adjusted(0, 0, -em(0.4), 0));
        }
    }

    const auto own = std::ranges::find(m_sweep.points, m_sweep.current, &sim::SweepPoint::x);
    const QPointF marker = at(own->x, own->budget.value_or(sim::Budget()).total() / kGib);
    painter.setPen(QPen(tokens().text, 1.5));
    painter.drawLine(at(own->x, 0), marker);
    drawMarker(painter, marker);
}

void SweepChart::paintBarLabels(QPainter& painter)
{
    for (const sim::SweepPoint& point : m_sweep.points) {
        const bool current = point.x == m_sweep.current;
        drawTick(painter, point.x, toQt(point.label), current);
        if (point.budget) {
            drawTag(painter, toQt(sim::formatNumber(point.budget->total() / kGib, 1)),
                    at(point.x, point.budget->total() / kGib) - QPointF(0, 2), Qt::AlignBottom, tokens().text, rect());
        } else {
            drawText(painter, tr("not\nallowed"), at(point.x, 0) - QPointF(0, 2), Qt::AlignBottom, tokens().warn);
        }
    }
}

} // namespace ui
