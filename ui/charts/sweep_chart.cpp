#include "ui/charts/sweep_chart.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QLineSeries>
#include <QStackedBarSeries>

#include <bit>
#include <cmath>

namespace ui {

using app::toQt;
using sim::kGib;

namespace {

double gibOf(const sim::SweepPoint& point, qsizetype part)
{
    return point.stack ? point.stack->parts.at(part) / kGib : 0;
}

} // namespace

SweepChart::SweepChart(Segments segments)
    : ChartView("sweepChart"),
      m_makeSegments(std::move(segments)),
      m_areas(m_makeSegments().size()),
      m_bars(new QStackedBarSeries)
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
    setAccessibleDescription(description());
    refresh();
}

QSize SweepChart::sizeHint() const
{
    return {em(20), em(9)};
}

QString SweepChart::title() const
{
    QString label = toQt(sim::field(m_sweep.along).label);
    if (label.mid(1).isLower()) {
        label[0] = label[0].toLower();
    }
    return tr("GiB on each GPU, by %1").arg(label);
}

QString SweepChart::edge() const
{
    if (m_sweep.largestFit == 0) {
        return {};
    }
    return (m_sweep.along == sim::FieldId::Seq ? tr("fits up to %1 tokens") : tr("fits up to batch %1"))
        .arg(toQt(sim::formatCount(m_sweep.largestFit)));
}

QString SweepChart::description() const
{
    QStringList spoken;
    for (const sim::SweepPoint& point : m_sweep.points) {
        const bool atAnEnd = &point == &m_sweep.points.front() || &point == &m_sweep.points.back();
        if (!point.stack) {
            spoken << tr("%1: not allowed").arg(toQt(point.label));
        } else if (!m_sweep.continuous || atAnEnd || point.x == m_sweep.current) {
            spoken << tr("%1: %2 of %3")
                          .arg(toQt(point.label), toQt(sim::formatBytes(point.stack->total())),
                               toQt(sim::formatBytes(point.stack->usable)));
        }
    }
    spoken << edge();
    spoken.removeAll(QString());
    return spoken.join("; ");
}

void SweepChart::refresh()
{
    if (m_sweep.points.empty()) {
        return;
    }
    m_segments = m_makeSegments();
    double highest = 1e-3;
    for (const sim::SweepPoint& point : m_sweep.points) {
        if (point.stack) {
            highest = std::max({highest, point.stack->total() / kGib, point.stack->usable / kGib});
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
    for (qsizetype part = 0; part < m_areas.size(); ++part) {
        m_areas[part]->lowerSeries()->replace(edge);
        for (qsizetype index = 0; index < edge.size(); ++index) {
            edge[index].ry() += gibOf(m_sweep.points[index], part);
        }
        m_areas[part]->upperSeries()->replace(edge);
        m_areas[part]->setBrush(m_segments[part].fill);
        m_areas[part]->setPen(Qt::NoPen);
    }
}

void SweepChart::fillBars()
{
    QList<QList<double>> values;
    QList<QBrush> fills;
    for (qsizetype part = 0; part < m_segments.size(); ++part) {
        QList<double>& heights = values.emplace_back();
        for (const sim::SweepPoint& point : m_sweep.points) {
            heights << gibOf(point, part);
        }
        fills << m_segments[part].fill;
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
        if (point.stack) {
            limit << at(point.x - reach, point.stack->usable / kGib) << at(point.x + reach, point.stack->usable / kGib);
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
    painter.setFont(paintFont(0.92, true));
    drawText(painter, edge(), {plot().right(), 0}, Qt::AlignRight | Qt::AlignTop, tokens().bad);
    paintAreaLabels(painter);
}

const sim::SweepPoint& SweepChart::namedPoint() const
{
    std::size_t index = m_sweep.points.size() * 7 / 8;
    while (index > 0 && std::abs(at(m_sweep.points[index].x, 0).x() - at(m_sweep.current, 0).x()) < em(3)) {
        --index;
    }
    return m_sweep.points.at(index);
}

void SweepChart::paintAreaLabels(QPainter& painter)
{
    const auto last = static_cast<std::uint64_t>(range().right());
    const std::uint64_t step = std::max<std::uint64_t>(1, std::bit_ceil(last) / (plot().width() > em(50) ? 8 : 4));
    drawTick(painter, 1, "1");
    for (std::uint64_t tick = step; tick <= last; tick += step) {
        drawTick(painter, static_cast<double>(tick), toQt(sim::formatNumber(static_cast<double>(tick))));
    }

    painter.setFont(paintFont(0.92, true));
    const sim::SweepPoint& named = namedPoint();
    const double usable = named.stack.value_or(sim::Stack()).usable / kGib;
    double below = 0;
    for (qsizetype part = 0; part < m_segments.size(); ++part) {
        const QPointF bottom = at(named.x, below);
        below += gibOf(named, part);
        const QPointF top = at(named.x, below);
        // The name keeps to the taller side of the limit's line.
        QRectF room(top, bottom);
        if (const double y = at(0, usable).y(); y > room.top() && y < room.bottom()) {
            y > room.center().y() ? room.setBottom(y) : room.setTop(y);
        }
        if (room.height() > em(1.5)) {
            drawText(painter, m_segments[part].name, room.center(), Qt::AlignCenter,
                     inkOn(m_segments[part].fill.color()), plot().adjusted(0, 0, -em(0.4), 0));
        }
    }

    const auto own = std::ranges::find(m_sweep.points, m_sweep.current, &sim::SweepPoint::x);
    const QPointF marker = at(own->x, own->stack.value_or(sim::Stack()).total() / kGib);
    painter.setPen(QPen(tokens().text, 1.5));
    painter.drawLine(at(own->x, 0), marker);
    drawMarker(painter, marker);
}

void SweepChart::paintBarLabels(QPainter& painter)
{
    for (const sim::SweepPoint& point : m_sweep.points) {
        const bool current = point.x == m_sweep.current;
        drawTick(painter, point.x, toQt(point.label), current);
        if (point.stack) {
            drawTag(painter, toQt(sim::formatNumber(point.stack->total() / kGib, 1)),
                    at(point.x, point.stack->total() / kGib) - QPointF(0, 2), Qt::AlignBottom, tokens().text, rect());
        } else {
            drawText(painter, tr("not\nallowed"), at(point.x, 0) - QPointF(0, 2), Qt::AlignBottom, tokens().warn);
        }
    }
}

} // namespace ui
