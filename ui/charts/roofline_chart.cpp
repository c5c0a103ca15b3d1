#include "ui/charts/roofline_chart.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QLineSeries>

#include <cmath>

namespace ui {
namespace {

using app::toQt;

QPointF logPoint(const sim::Speed& speed)
{
    return {std::log10(speed.roofline.intensity()), std::log10(speed.tokensPerSecond)};
}

QPointF logRoof(const sim::Roofline& line, double x)
{
    return {x, std::log10(line.roof(std::pow(10, x)))};
}

QString decade(int exponent)
{
    return toQt(sim::formatNumber(std::pow(10, exponent), std::max(0, -exponent)));
}

QString describe(const sim::Speed& speed)
{
    const double intensity = speed.roofline.intensity();
    return RooflineChart::tr("batch %1 gives %2 tokens a second under a roof of %3, at %4 operations a byte")
        .arg(toQt(sim::formatCount(speed.runningBatch)), toQt(sim::formatRounded(speed.tokensPerSecond)),
             toQt(sim::formatRounded(speed.roofline.roof(intensity))), toQt(sim::formatRounded(intensity)));
}

QString describe(const RooflineChart::Speeds& speeds)
{
    return RooflineChart::tr("Now, %1. At the end of the path, %2. Compute is the bound from %3 operations a byte.")
        .arg(describe(speeds.own), describe(speeds.byBatch.back()),
             toQt(sim::formatRounded(speeds.own.roofline.ridge())));
}

} // namespace

RooflineChart::RooflineChart() : ChartView("rooflineChart"), m_roof(new QLineSeries), m_path(new QLineSeries)
{
    setAccessibleName(tr("Roofline"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    addSeries(m_roof);
    addSeries(m_path);
}

void RooflineChart::setSpeeds(std::optional<Speeds> speeds)
{
    m_speeds = std::move(speeds);
    setAccessibleDescription(m_speeds ? describe(*m_speeds) : QString());
    refresh();
}

QSize RooflineChart::sizeHint() const
{
    return {em(20), em(11)};
}

void RooflineChart::refresh()
{
    m_roof->setVisible(m_speeds.has_value());
    m_path->setVisible(m_speeds.has_value());
    viewport()->update();
    if (!m_speeds) {
        return;
    }
    const sim::Roofline& line = m_speeds->own.roofline;
    const double ridge = std::log10(line.ridge());
    QPolygonF points;
    std::ranges::transform(m_speeds->byBatch, std::back_inserter(points), logPoint);
    m_path->replace(points);
    m_path->setPen(QPen(tokens().accent, 2));

    points << logPoint(m_speeds->own) << logPoint(m_speeds->before.value_or(m_speeds->own)) << logRoof(line, ridge);
    const QRectF span = points.boundingRect();
    const double left = std::floor(span.left() - 0.05);
    const double right = std::max(ridge + 0.8, span.right() + 0.2);
    m_roof->replace({logRoof(line, left), logRoof(line, ridge), logRoof(line, right)});
    m_roof->setPen(QPen(tokens().text, 2));

    const double margin = QFontMetricsF(paintFont()).horizontalAdvance(decade(static_cast<int>(span.bottom() + 0.4)));
    frame({QPointF(left, std::floor(span.top() - 0.05)), QPointF(right, span.bottom() + 0.4)},
          {margin + em(0.8), 1.0 * em(1.8), 1.0 * em(0.3), 1.0 * em(2.9)});
}

QPointF RooflineChart::place(const sim::Speed& speed) const
{
    const QPointF point = logPoint(speed);
    return at(point.x(), point.y());
}

void RooflineChart::paintUnder(QPainter& painter)
{
    if (!m_speeds) {
        return;
    }
    const double ridge = at(std::log10(m_speeds->own.roofline.ridge()), 0).x();
    painter.fillRect(QRectF(QPointF(ridge, plot().top()), plot().bottomRight()), tokens().inset);
    drawTitle(painter, tr("Output tokens a second"));
    for (int power = qCeil(range().top()); power <= range().bottom(); ++power) {
        drawGridLine(painter, power, decade(power));
    }
    for (int power = qCeil(range().left()); power <= range().right(); ++power) {
        drawTick(painter, power, decade(power));
    }
    drawText(painter, tr("Arithmetic intensity: operations for each byte read"), {plot().center().x(), 1.0 * height()},
             Qt::AlignBottom, tokens().muted);
    const double baseline = plot().bottom() - em(0.2);
    if (const QString label = tr("memory-bound"); textWidth(painter, label) + em(0.4) < ridge - plot().left()) {
        drawText(painter, label, {ridge - em(0.4), baseline}, Qt::AlignRight | Qt::AlignBottom, tokens().muted);
    }
    drawText(painter, tr("compute-bound"), {ridge + em(0.4), baseline}, Qt::AlignLeft | Qt::AlignBottom, tokens().muted,
             rect());
}

void RooflineChart::paintOver(QPainter& painter)
{
    if (!m_speeds) {
        return;
    }
    const sim::Speed& own = m_speeds->own;
    const sim::Roofline& line = own.roofline;
    const auto onRoof = [&](double x) { return at(x, logRoof(line, x).y()); };
    painter.setFont(paintFont());
    drawText(painter, tr("%1 TFLOP/s").arg(toQt(sim::formatNumber(line.peakFlops / 1e12))),
             onRoof(range().right()) - QPointF(em(0.3), 2), Qt::AlignRight | Qt::AlignBottom, tokens().text);
    drawTag(painter, tr("%1 GB/s").arg(toQt(sim::formatNumber(line.bandwidth / 1e9))),
            onRoof(std::lerp(range().left(), std::log10(line.ridge()), 0.7)) - QPointF(2, 2),
            Qt::AlignRight | Qt::AlignBottom, tokens().text, plot());

    const QPointF here = place(own);
    const QPointF offset(em(0.6), em(0.3));
    QRectF taken;
    const auto name = [&](const QString& text, QPointF point, const QColor& colour) {
        const QRectF wanted(point + offset, QSizeF(textWidth(painter, text), em(1.3)));
        if (!wanted.intersects(taken)) {
            taken |= drawTag(painter, text, point + offset, Qt::AlignLeft | Qt::AlignTop, colour, plot());
        }
    };
    painter.setFont(paintFont(0.92, true));
    name(
        tr("Batch %1: %2").arg(toQt(sim::formatCount(own.runningBatch)), toQt(sim::formatRounded(own.tokensPerSecond))),
        here, tokens().text);
    painter.setFont(paintFont());
    if (const auto& before = m_speeds->before) {
        painter.setPen(QPen(tokens().muted, 1.5, Qt::DotLine));
        painter.drawLine(place(*before), here);
        painter.setPen(Qt::NoPen);
        painter.setBrush(tokens().muted);
        painter.drawEllipse(place(*before), em(0.3), em(0.3));
        name(m_speeds->beforeName + ": " + toQt(sim::formatRounded(before->tokensPerSecond)), place(*before),
             tokens().muted);
    }
    const sim::Speed& end = m_speeds->byBatch.back();
    if (const QPointF point = place(end); QLineF(point, here).length() > em(5)) {
        drawTag(painter, tr("batch %1").arg(toQt(sim::formatCount(end.runningBatch))), point + offset,
                Qt::AlignLeft | Qt::AlignTop, tokens().accent, plot());
    }
    drawMarker(painter, here);
}

} // namespace ui
