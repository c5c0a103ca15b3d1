#include "ui/charts/drawing.h"

#include "ui/theme/theme.h"

#include <QIcon>

#include <cmath>
#include <utility>

namespace ui {
namespace {

QRectF placeText(const QPainter& painter, const QString& text, QPointF anchor, Qt::Alignment side, const QRectF& bounds)
{
    const QSizeF size = QFontMetricsF(painter.font()).size(0, text);
    const auto share = [&](Qt::AlignmentFlag start, Qt::AlignmentFlag end) {
        return 0.5 + (side.testFlag(end) ? 0.5 : 0) - (side.testFlag(start) ? 0.5 : 0);
    };
    QPointF corner = anchor - QPointF(size.width() * share(Qt::AlignLeft, Qt::AlignRight),
                                      size.height() * share(Qt::AlignTop, Qt::AlignBottom));
    if (bounds.isValid()) {
        corner = {std::max(bounds.left(), std::min(corner.x(), bounds.right() - size.width())),
                  std::max(bounds.top(), std::min(corner.y(), bounds.bottom() - size.height()))};
    }
    return {corner, size};
}

QBrush hatched(const QColor& colour)
{
    constexpr int kPeriod = 8;
    const QColor card = tokens().card;
    const auto mix = [&](float share) {
        return QColor::fromRgbF(std::lerp(card.redF(), colour.redF(), share),
                                std::lerp(card.greenF(), colour.greenF(), share),
                                std::lerp(card.blueF(), colour.blueF(), share));
    };
    QImage tile(kPeriod, kPeriod, QImage::Format_RGB32);
    for (int at = 0; at < kPeriod * kPeriod; ++at) {
        tile.setPixelColor(at % kPeriod, at / kPeriod, mix((at % kPeriod + at / kPeriod) % kPeriod < 2 ? 0.7F : 0.25F));
    }
    QBrush brush(tile);
    brush.setColor(mix(0.25F));
    return brush;
}

} // namespace

QColor colourOf(sim::Part part, const Tokens& colours)
{
    return std::array{colours.weights, colours.runtime, colours.kv, colours.waste}.at(std::to_underlying(part));
}

QColor colourOf(sim::TrainingPart part, const Tokens& colours)
{
    return std::array{colours.weights, colours.gradients, colours.optimizer, colours.activations, colours.runtime}.at(
        static_cast<std::size_t>(part));
}

QColor colourOf(sim::StepPart part, const Tokens& colours)
{
    return std::array{colours.weights, colours.kv, colours.compute, colours.communication, colours.runtime}.at(
        static_cast<std::size_t>(part));
}

QBrush brushOf(sim::Part part)
{
    const QColor colour = colourOf(part, tokens());
    return part == sim::Part::KvWaste ? hatched(colour) : colour;
}

QBrush brushOf(sim::TrainingPart part)
{
    return colourOf(part, tokens());
}

QBrush brushOf(sim::StepPart part)
{
    return colourOf(part, tokens());
}

QColor inkOn(const QColor& fill)
{
    return qGray(fill.rgb()) < 120 ? tokensOf(false).card : tokensOf(false).text;
}

QIcon swatch(const QBrush& brush)
{
    QPixmap square(24, 24);
    square.fill(Qt::transparent);
    QPainter painter(&square);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(square.rect(), 5, 5);
    painter.end();
    return square;
}

QRectF drawText(QPainter& painter, const QString& text, QPointF anchor, Qt::Alignment side, const QColor& colour,
                const QRectF& bounds)
{
    const QRectF place = placeText(painter, text, anchor, side, bounds);
    painter.setPen(colour);
    painter.drawText(place, Qt::AlignCenter | Qt::TextDontClip, text);
    return place;
}

QRectF drawTag(QPainter& painter, const QString& text, QPointF anchor, Qt::Alignment side, const QColor& colour,
               const QRectF& bounds)
{
    const QRectF inner = bounds.adjusted(5, 0, -5, 0);
    const QRectF pad = placeText(painter, text, anchor, side, inner).adjusted(-3, 0, 3, 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tokens().card);
    painter.drawRoundedRect(pad, 3, 3);
    drawText(painter, text, anchor, side, colour, inner);
    return pad;
}

double textWidth(const QPainter& painter, const QString& text)
{
    return QFontMetricsF(painter.font()).size(0, text).width();
}

void drawKey(QPainter& painter, const QList<Segment>& segments, QPointF left)
{
    painter.setFont(paintFont());
    for (const auto& [name, fill] : segments) {
        painter.fillRect(QRectF(left.x(), left.y() - em(0.4), em(0.8), em(0.8)), fill);
        left.setX(drawText(painter, name, left + QPointF(em(1.1), 0), Qt::AlignLeft, tokens().muted).right() + em(0.9));
    }
}

void drawLimit(QPainter& painter, const QPolygonF& line)
{
    // The pale line beneath keeps it visible across dark fills.
    painter.setPen(QPen(tokens().card, 2, Qt::SolidLine, Qt::FlatCap));
    painter.drawPolyline(line);
    painter.setPen(QPen(tokens().bad, 2, Qt::DashLine, Qt::FlatCap));
    painter.drawPolyline(line);
}

void drawMarker(QPainter& painter, QPointF at)
{
    painter.setPen(QPen(tokens().text, 2));
    painter.setBrush(tokens().card);
    painter.drawEllipse(at, em(0.4), em(0.4));
}

double roundStep(double span, int most)
{
    const double power = std::pow(10, std::floor(std::log10(span / most)));
    for (const double step : {power, 2 * power, 5 * power}) {
        if (span / step <= most) {
            return step;
        }
    }
    return 10 * power;
}

} // namespace ui
