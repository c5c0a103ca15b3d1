#include "ui/charts/chart_view.h"

#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QAbstractBarSeries>
#include <QBarSet>
#include <QGraphicsLayout>
#include <QValueAxis>

namespace ui {

ChartView::ChartView(const char* name) : m_x(new QValueAxis), m_y(new QValueAxis)
{
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    chart()->setBackgroundVisible(false);
    chart()->legend()->hide();
    chart()->setMargins({});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMinimumSize(1, 1);
    for (QValueAxis* axis : {m_x, m_y}) {
        axis->setTickCount(2);
        axis->hide();
        chart()->addAxis(axis, axis == m_x ? Qt::AlignBottom : Qt::AlignLeft);
    }
}

void ChartView::addSeries(QAbstractSeries* series)
{
    chart()->addSeries(series);
    series->attachAxis(m_x);
    series->attachAxis(m_y);
}

void ChartView::frame(const QRectF& range, const QMarginsF& margins)
{
    m_range = range;
    m_margins = margins;
    m_x->setRange(range.left(), range.right());
    m_y->setRange(range.top(), range.bottom());
    chart()->setPlotArea(plot());
    viewport()->update();
}

QPointF ChartView::at(double x, double y) const
{
    const QRectF area = plot();
    return {area.left() + area.width() * (x - m_range.left()) / m_range.width(),
            area.bottom() - area.height() * (y - m_range.top()) / m_range.height()};
}

void ChartView::drawGridLine(QPainter& painter, double y, const QString& label) const
{
    const double height = std::round(at(0, y).y());
    painter.fillRect(QRectF(plot().left(), height, plot().width(), 1), tokens().border);
    painter.setFont(paintFont());
    drawText(painter, label, {plot().left() - em(0.5), height}, Qt::AlignRight, tokens().muted);
}

void ChartView::drawTick(QPainter& painter, double x, const QString& label, bool current) const
{
    painter.setFont(paintFont(0.92, current));
    drawText(painter, label, {at(x, 0).x(), plot().bottom() + em(0.25)}, Qt::AlignTop,
             current ? tokens().text : tokens().muted, rect());
}

void ChartView::drawTitle(QPainter& painter, const QString& title)
{
    painter.setFont(paintFont(0.92, true));
    drawText(painter, title, {0, 0}, Qt::AlignLeft | Qt::AlignTop, tokens().muted);
}

void ChartView::setBars(QAbstractBarSeries* series, const QList<QList<double>>& values, const QList<QBrush>& fills)
{
    if (series->count() != values.size()) {
        series->clear();
        for (qsizetype index = 0; index < values.size(); ++index) {
            series->append(new QBarSet({}));
        }
    }
    const QList<QBarSet*> sets = series->barSets();
    for (qsizetype index = 0; index < sets.size(); ++index) {
        QBarSet* set = sets[index];
        if (set->count() != values[index].size()) {
            set->remove(0, set->count());
            set->append(values[index]);
        }
        for (int bar = 0; bar < set->count(); ++bar) {
            if (set->at(bar) != values[index][bar]) {
                set->replace(bar, values[index][bar]);
            }
        }
        set->setBrush(fills[index]);
        set->setPen(Qt::NoPen);
    }
}

void ChartView::resizeEvent(QResizeEvent* event)
{
    QChartView::resizeEvent(event);
    chart()->setPlotArea(plot());
}

void ChartView::changeEvent(QEvent* event)
{
    QChartView::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        refresh();
    }
}

void ChartView::drawBackground(QPainter* painter, const QRectF& exposed)
{
    painter->fillRect(exposed, tokens().card);
    paintUnder(*painter);
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/)
{
    paintOver(*painter);
}

} // namespace ui
