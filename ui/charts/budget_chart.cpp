#include "ui/charts/budget_chart.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QHorizontalStackedBarSeries>

#include <algorithm>
#include <functional>
#include <ranges>

namespace ui {
namespace {

double sum(const QList<double>& values)
{
    return std::ranges::fold_left(values, 0.0, std::plus());
}

QString figureOf(double value)
{
    return app::toQt(sim::formatNumber(value, 1));
}

} // namespace

BudgetChart::BudgetChart(const char* name, Segments segments)
    : ChartView(name), m_makeSegments(std::move(segments)), m_series(new QHorizontalStackedBarSeries)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    addSeries(m_series);
}

void BudgetChart::setBudgets(const QList<StackedBar>& bars)
{
    m_bars = bars;
    refresh();
    QStringList spoken;
    for (const StackedBar& bar : bars) {
        QStringList parts{bar.name + ' ' + bar.total};
        for (qsizetype segment = 0; segment < m_segments.size(); ++segment) {
            parts << m_segments[segment].name + ' ' + figureOf(bar.values[segment]);
        }
        spoken << (parts.join(", ") + ". " + bar.limitName).trimmed();
    }
    setAccessibleDescription(spoken.join("; "));
}

QSize BudgetChart::sizeHint() const
{
    return {em(20), em(6.2)};
}

double BudgetChart::thickness() const
{
    return m_bars.size() > 1 ? 0.8 : 0.55;
}

void BudgetChart::refresh()
{
    m_segments = m_makeSegments();
    const QFontMetricsF metrics(paintFont(1, true));
    QList<QList<double>> values(m_segments.size());
    auto fills = m_segments | std::views::transform(&Segment::fill) | std::ranges::to<QList<QBrush>>();
    double longest = 1e-9;
    double names = 0;
    double totals = em(4.5);
    // Qt Charts counts bars from the bottom.
    for (const StackedBar& bar : m_bars) {
        for (qsizetype segment = 0; segment < values.size(); ++segment) {
            values[segment].prepend(bar.values[segment]);
        }
        longest = std::max({longest, sum(bar.values), bar.limit.value_or(0) * 1.01});
        names = std::max(names, bar.name.isEmpty() ? 0 : metrics.horizontalAdvance(bar.name) + em(0.4));
        totals = std::max(totals, metrics.horizontalAdvance(bar.total));
    }
    m_series->setBarWidth(thickness());
    setBars(m_series, values, fills);
    frame({0, -0.5, longest, std::max(1.0, sim::real(m_bars.size()))}, {names, 0, totals + em(0.6), 1.0 * em(1.3)});
}

QRectF BudgetChart::box(qsizetype bar, double from, double to) const
{
    const double middle = sim::real(m_bars.size() - 1 - bar);
    return {at(from, middle + thickness() / 2), at(to, middle - thickness() / 2)};
}

void BudgetChart::paintUnder(QPainter& painter)
{
    for (qsizetype index = 0; index < m_bars.size(); ++index) {
        painter.fillRect(box(index, 0, m_bars[index].limit.value_or(0)), tokens().inset);
    }
}

void BudgetChart::paintOver(QPainter& painter)
{
    for (qsizetype index = 0; index < m_bars.size(); ++index) {
        paintBar(painter, index);
    }
    if (!m_bars.isEmpty() && m_bars.last().limit) {
        painter.setFont(paintFont(0.92, true));
        drawText(painter, m_bars.last().limitName, {at(m_bars.last().limit.value_or(0), 0).x(), 1.0 * height()},
                 Qt::AlignBottom, tokens().bad, rect());
    } else if (!m_bars.isEmpty()) {
        drawKey(painter, m_segments, {plot().left(), height() - em(1.2) / 2.0});
    }
}

void BudgetChart::paintBar(QPainter& painter, qsizetype index)
{
    const StackedBar& bar = m_bars[index];
    const QRectF whole = box(index, 0, sum(bar.values));
    if (bar.faded) {
        QColor veil = tokens().card;
        veil.setAlphaF(0.55F);
        painter.fillRect(whole.adjusted(0, -1, 0, 1), veil);
    }
    if (bar.limit) {
        const double x = at(*bar.limit, 0).x();
        const double reach = plot().height() / sim::real(m_bars.size()) / 2;
        drawLimit(painter, QList<QPointF>{{x, whole.center().y() - reach}, {x, whole.center().y() + reach}});
    }
    painter.setFont(paintFont(0.92, true));
    double start = 0;
    for (qsizetype segment = 0; segment < m_segments.size(); ++segment) {
        QRectF part = box(index, start, start + bar.values[segment]);
        start += bar.values[segment];
        // A label keeps to the wider side of the limit's line.
        if (const double x = at(bar.limit.value_or(0), 0).x(); x > part.left() && x < part.right()) {
            x > part.center().x() ? part.setRight(x) : part.setLeft(x);
        }
        const QString figure = figureOf(bar.values[segment]);
        for (const QString& label : {QString(m_segments[segment].name + ' ' + figure), figure}) {
            if (textWidth(painter, label) + em(0.4) < part.width()) {
                drawText(painter, label, part.center(), Qt::AlignCenter,
                         bar.faded ? tokens().text : inkOn(m_segments[segment].fill.color()));
                break;
            }
        }
    }
    painter.setFont(paintFont(1, true));
    drawText(painter, bar.total, {1.0 * width(), whole.center().y()}, Qt::AlignRight, tokens().text);
    painter.setFont(paintFont(1));
    drawText(painter, bar.name, {0, whole.center().y()}, Qt::AlignLeft, tokens().muted);
}

} // namespace ui
