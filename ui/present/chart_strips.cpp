#include "ui/present/chart_strips.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/charts/drawing.h"

#include <cmath>
#include <numeric>

namespace ui {
namespace {

using app::toQt;

struct Fill {
    QString name;
    QColor colour;
    bool hatched = false;
};

template <typename Parts>
QList<Fill> fillsOf(const Parts& parts, const Style& style)
{
    // Far enough apart for a photocopier. The fourth is white and hatched.
    constexpr std::array kGreys{0x484848, 0xffffff, 0xa0a0a0, 0xffffff, 0xd8d8d8};
    QList<Fill> fills;
    for (const auto part : parts) {
        const bool fourth = fills.size() == 3;
        fills << Fill{sim::partName(part),
                      style.grey ? QColor(kGreys.at(fills.size())) : colourOf(part, *style.colours),
                      fourth && (style.grey || std::is_same_v<decltype(part), const sim::Part>)};
    }
    return fills;
}

QList<Fill> fillsOf(app::Parts parts, const Style& style)
{
    const auto single = [&](const QColor& colour) { return QList<Fill>{{{}, style.grey ? QColor(0xa0a0a0) : colour}}; };
    switch (parts) {
    case app::Parts::Memory:
        return fillsOf(sim::kParts, style);
    case app::Parts::Training:
        return fillsOf(sim::kTrainingParts, style);
    case app::Parts::StepTime:
        return fillsOf(sim::kStepParts, style);
    case app::Parts::Weights:
        return single(style.colours->weights);
    case app::Parts::Kv:
        return single(style.colours->kv);
    default:
        return single(style.colours->compute);
    }
}

double strokeOf(const Style& style)
{
    return std::max(1.0, style.size / 24.0);
}

void paintBox(QPainter& painter, const QRectF& box, const Fill& fill, const Style& style)
{
    painter.fillRect(box, fill.colour);
    painter.setPen(
        QPen(style.grey ? style.colours->text : style.colours->card, strokeOf(style) * (style.grey ? 1 : 3)));
    if (fill.hatched) {
        painter.save();
        painter.setClipRect(box, Qt::IntersectClip);
        const double pitch = 0.4 * style.size;
        for (int line = 0; line * pitch < box.width() + box.height(); ++line) {
            const double x = box.left() + line * pitch;
            painter.drawLine(QPointF(x, box.top()), QPointF(x - box.height(), box.bottom()));
        }
        painter.restore();
    }
    if (style.grey) {
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box);
    }
}

void paintLimit(QPainter& painter, double x, double top, double bottom, const Style& style)
{
    const QLineF line(x, top, x, bottom);
    painter.setPen(QPen(style.colours->card, 5 * strokeOf(style), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(line);
    QPen dashes(style.colours->bad, 3 * strokeOf(style), Qt::SolidLine, Qt::FlatCap);
    dashes.setDashPattern({2, 1});
    painter.setPen(dashes);
    painter.drawLine(line);
}

/// Where all of a chart's bars lie.
struct Track {
    double left = 0;
    double scale = 0; ///< Pixels for each unit.
    bool labelsBeside = false;
};

Track trackOf(const app::Chart& chart, const Style& style)
{
    const QFontMetricsF metrics(style.font(1, true));
    double names = 0;
    double figures = 0;
    double longest = 1e-30;
    for (const app::ChartBar& bar : chart.bars) {
        names = std::max(names, bar.name.empty() ? 0 : metrics.horizontalAdvance(toQt(bar.name)) + 0.6 * style.size);
        figures = std::max(figures, metrics.horizontalAdvance(toQt(bar.figure)) + 0.7 * style.size);
        longest = std::max({longest, std::reduce(bar.values.begin(), bar.values.end()), bar.limit.value_or(0) * 1.01});
    }
    const bool beside = names + figures < 0.6 * style.width;
    return {beside ? names : 0, (beside ? style.width - names - figures : style.width) / longest, beside};
}

/// The bar grows out of `from`.
Strip barStrip(const app::ChartBar& bar, const app::ChartBar& from, const QList<Fill>& fills, const Track& track,
               const Style& style)
{
    const double height = (fills.size() > 1 ? 2.1 : 1.6) * style.size;
    return {height, [=](QPainter& painter, double grown) {
                const QRectF lane(track.left, 0.13 * height, 0, 0.74 * height);
                const double limit = track.scale * std::lerp(from.limit.value_or(0), bar.limit.value_or(0), grown);
                if (!style.grey) {
                    painter.fillRect(lane.adjusted(0, 0, limit, 0), style.colours->inset);
                }
                double start = 0;
                for (std::size_t part = 0; part < bar.values.size(); ++part) {
                    const double was = part < from.values.size() ? from.values[part] : 0;
                    const double length = track.scale * std::lerp(was, bar.values[part], grown);
                    if (length > 0) {
                        paintBox(painter, lane.adjusted(start, 0, start + length, 0), fills.at(part), style);
                    }
                    start += length;
                }
                if (bar.limit) {
                    paintLimit(painter, track.left + limit, 0, height, style);
                }
                if (track.labelsBeside) {
                    painter.setFont(style.font());
                    drawText(painter, toQt(bar.name), {0, height / 2}, Qt::AlignLeft, style.colours->text);
                    painter.setFont(style.font(1, true));
                    drawText(painter, grown < 1 && bar.values != from.values ? QString() : toQt(bar.figure),
                             {style.width, height / 2}, Qt::AlignRight, style.colours->text);
                }
            }};
}

/// "Weights 15.0 → 5.3", from the first bar to the last. Empty for a part too small to show in either.
QString keyText(const app::Chart& chart, const Fill& fill, std::size_t part)
{
    QStringList figures;
    double sum = 0;
    for (const app::ChartBar* bar : {&chart.bars.front(), &chart.bars.back()}) {
        if (part < bar->values.size()) {
            const double value = bar->values[part];
            figures << toQt(sim::formatNumber(value, value > 0 && value < 0.1 ? 2 : 1));
            sum += value;
        }
    }
    figures.removeDuplicates();
    return sum >= 0.01 && !fill.name.isEmpty() ? fill.name + ' ' + figures.join(" → ") : QString();
}

Strips keyStrips(const app::Chart& chart, const QList<Fill>& fills, const Style& style)
{
    const QFont font = style.smallFont();
    const double unit = font.pixelSize();
    Strips rows;
    double left = style.width;
    const auto add = [&](const QString& text, const std::function<void(QPainter&, const QRectF&)>& sign) {
        if (text.isEmpty()) {
            return;
        }
        const double width = 1.25 * unit + QFontMetricsF(font).horizontalAdvance(text);
        if (left + width > style.width) {
            rows << Strip{1.45 * unit};
            left = 0;
        }
        underlay(rows.last(), [=](QPainter& painter, double) {
            sign(painter, {left, 0.28 * unit, 0.9 * unit, 0.9 * unit});
            painter.setFont(font);
            drawText(painter, text, {left + 1.25 * unit, 0.725 * unit}, Qt::AlignLeft, style.colours->text);
        });
        left += width + 1.1 * unit;
    };
    for (qsizetype part = 0; part < fills.size(); ++part) {
        add(keyText(chart, fills[part], part),
            [fill = fills[part], style](QPainter& painter, const QRectF& box) { paintBox(painter, box, fill, style); });
    }
    add(toQt(chart.limitName), [style](QPainter& painter, const QRectF& box) {
        paintLimit(painter, box.center().x(), box.top(), box.bottom(), style);
    });
    return rows;
}

} // namespace

Strips chartStrips(const app::Chart& chart, const Style& style)
{
    const QList<Fill> fills = fillsOf(chart.parts, style);
    const Track track = trackOf(chart, style);
    Strips strips = textStrips(toQt(chart.title), style.smallFont(true), style.colours->muted, 0, style.width);
    for (const app::ChartBar& bar : chart.bars) {
        if (!track.labelsBeside) {
            strips << textStrips(toQt(bar.name.empty() ? bar.figure : bar.name + ": " + bar.figure), style.font(),
                                 style.colours->text, 0, style.width);
        }
        strips << barStrip(bar, chart.isChange ? chart.bars.front() : bar, fills, track, style);
    }
    strips << style.gap(0.2) << keyStrips(chart, fills, style)
           << textStrips(toQt(chart.origin), style.font(0.6), style.colours->muted, 0, style.width);
    return together(strips);
}

} // namespace ui
