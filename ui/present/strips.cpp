#include "ui/present/strips.h"

#include "ui/theme/theme.h"

#include <QGlyphRun>
#include <QPaintEngine>
#include <QTextLayout>

#include <algorithm>
#include <memory>

namespace ui {
namespace {

constexpr double kLinePitch = 1.28;

/// Qt fills large text as one outline, in a time that grows with the square of a line's length. At 4K, drawing a glyph
/// at a time is several times quicker. A PDF keeps whole lines, so that its text can be searched.
void drawLine(QPainter& painter, const QTextLine& line, QPointF corner)
{
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        line.draw(&painter, corner);
        return;
    }
    for (const QGlyphRun& run : line.glyphRuns()) {
        const QList<quint32> glyphs = run.glyphIndexes();
        const QList<QPointF> places = run.positions();
        QGlyphRun one = run;
        for (qsizetype index = 0; index < glyphs.size(); ++index) {
            one.setRawData(&glyphs[index], &places[index], 1);
            painter.drawGlyphRun(corner, one);
        }
    }
}

} // namespace

QFont Style::font(double multiple, bool bold) const
{
    QFont font = paintFont(1, bold);
    font.setPixelSize(std::max(least, qRound(multiple * size)));
    // Lines then break in the same places on every screen and on paper.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

Strips textStrips(const QString& text, const QFont& font, const QColor& colour, double left, double right)
{
    if (text.isEmpty()) {
        return {};
    }
    const auto layout = std::make_shared<QTextLayout>(QString(text).replace('\n', QChar::LineSeparator), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout->setTextOption(option);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    Strips strips;
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(right - left);
        const double height = std::max(line.height(), kLinePitch * font.pixelSize());
        const QPointF corner(left, (height - line.height()) / 2);
        strips << Strip{height, [layout, index = line.lineNumber(), corner, colour](QPainter& painter, double) {
                            painter.setPen(colour);
                            drawLine(painter, layout->lineAt(index), corner);
                        }};
    }
    layout->endLayout();
    return strips;
}

void underlay(Strip& strip, std::function<void(QPainter&, double)> paint)
{
    strip.paint = [under = std::move(paint), over = std::move(strip.paint)](QPainter& painter, double grown) {
        under(painter, grown);
        if (over) {
            over(painter, grown);
        }
    };
}

Strips together(Strips strips)
{
    for (qsizetype index = 0; index + 1 < strips.size(); ++index) {
        strips[index].keptWithNext = true;
    }
    return strips;
}

double heightOf(const Strips& strips)
{
    return std::ranges::fold_left(strips, 0.0, [](double sum, const Strip& strip) { return sum + strip.height; });
}

QList<Strips> paginate(const Strips& strips, double pageHeight)
{
    QList<Strips> pages(1);
    double used = 0;
    for (qsizetype index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        double needed = strip.height;
        if (index == 0 || !strips[index - 1].keptWithNext) {
            for (qsizetype last = index; strips[last].keptWithNext && last + 1 < strips.size(); ++last) {
                needed += strips[last + 1].height;
            }
        }
        if (strip.paint && used > 0 && used + (needed <= pageHeight ? needed : strip.height) > pageHeight) {
            pages.emplace_back();
            used = 0;
        }
        if (strip.paint || used > 0) {
            pages.last() << strip;
            used += strip.height;
        }
    }
    for (Strips& page : pages) {
        while (!page.isEmpty() && !page.last().paint) {
            page.removeLast();
        }
    }
    return pages;
}

void paintStrips(QPainter& painter, const Strips& strips, QPointF topLeft, double grown)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Strip& strip : strips) {
        if (strip.paint) {
            painter.save();
            painter.translate(topLeft);
            strip.paint(painter, grown);
            painter.restore();
        }
        topLeft.ry() += strip.height;
    }
}

} // namespace ui
