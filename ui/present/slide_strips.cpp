#include "ui/present/slide_strips.h"

#include "app/files.h"
#include "ui/charts/drawing.h"
#include "ui/present/chart_strips.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

#include <utility>

namespace ui {
namespace {

using app::toQt;

/// Room for a badge, in multiples of the text size.
constexpr double kIndent = 1.8;

QString tr(const char* text)
{
    return QCoreApplication::translate("Slide", text);
}

Strips paragraphs(const std::string& text, const Style& style)
{
    Strips strips;
    for (const QString& paragraph : toQt(text).split('\n', Qt::SkipEmptyParts)) {
        if (!strips.isEmpty()) {
            strips << style.gap(0.6);
        }
        strips << together(textStrips(paragraph, style.font(), style.colours->text, 0, style.width));
    }
    return strips;
}

/// It shrinks, down to the least size, before a line wraps.
Strips exhibitStrips(const std::string& exhibit, const Style& style)
{
    const QString text = toQt(exhibit).replace('\t', "    ");
    const double pad = 0.4 * style.least;
    QFont font = fixedFont();
    font.setPixelSize(style.font(0.9).pixelSize());
    const double fitting =
        font.pixelSize() * (style.width - 3 * pad) / std::max(1.0, QFontMetricsF(font).size(0, text).width());
    font.setPixelSize(std::max(style.least, static_cast<int>(std::min<double>(font.pixelSize(), fitting))));
    Strips strips = textStrips(text, font, style.colours->text, pad, style.width - pad);
    if (strips.isEmpty()) {
        return {};
    }
    strips = Strips{{pad / 2}} + strips + Strips{{pad / 2}};
    for (Strip& strip : strips) {
        underlay(strip, [box = QRectF(0, 0, style.width, strip.height), style](QPainter& painter, double) {
            painter.setRenderHint(QPainter::Antialiasing, false); // Or seams would show between lines.
            painter.fillRect(box, style.colours->inset);
        });
    }
    return together(strips);
}

/// A key's badge is filled, so that colour is not the only sign.
void paintBadge(QPainter& painter, const app::Choice& choice, const Style& style)
{
    const Tokens& colours = *style.colours;
    const QColor colour = std::array{colours.accent, colours.bad, colours.good}.at(std::to_underlying(choice.mark));
    const bool key = choice.mark == app::Mark::Key;
    const QRectF box(0.05 * style.size, 0.02 * style.size, 1.24 * style.size, 1.24 * style.size);
    painter.setPen(QPen(colour, style.size / 16.0));
    painter.setBrush(key ? QBrush(colour) : QBrush());
    painter.drawRoundedRect(box, 0.25 * style.size, 0.25 * style.size);
    painter.setFont(style.font(0.9, true));
    drawText(painter, QChar(choice.letter), box.center(), Qt::AlignCenter, key ? colours.card : colour);
}

double columnLeft(std::size_t round, const Style& style)
{
    return kIndent * style.size + static_cast<double>(round) * (style.width - kIndent * style.size) / 2;
}

Strip handsStrip(std::array<int, 2> hands, std::array<int, 2> totals, const Style& style)
{
    const double height = 1.35 * style.size;
    return {height, [=](QPainter& painter, double) {
                painter.setFont(style.smallFont(true));
                const double room = style.width - columnLeft(1, style) - textWidth(painter, "999 · 100%  ");
                for (std::size_t round = 0; round < hands.size(); ++round) {
                    const double share = 1.0 * hands.at(round) / std::max(1, totals.at(round));
                    const QRectF bar(columnLeft(round, style), 0.15 * height, std::max(2.0, share * room),
                                     0.7 * height);
                    painter.fillRect(bar, round == 0 ? style.colours->runtime : style.colours->accent);
                    drawText(painter, QString("%1 · %2%").arg(hands.at(round)).arg(qRound(100 * share)),
                             {bar.right() + 0.3 * style.size, height / 2}, Qt::AlignLeft, style.colours->text);
                }
            }};
}

Strip roundNames(const Style& style)
{
    return {1.4 * style.size, [style](QPainter& painter, double) {
                painter.setFont(style.font(1, true));
                drawText(painter, tr("First vote"), {columnLeft(0, style), 0}, Qt::AlignLeft | Qt::AlignTop,
                         style.colours->muted);
                drawText(painter, tr("Second vote"), {columnLeft(1, style), 0}, Qt::AlignLeft | Qt::AlignTop,
                         style.colours->accent);
            }};
}

Strips choiceStrips(const std::vector<app::Choice>& choices, const Style& style)
{
    std::array<int, 2> totals{};
    for (const app::Choice& choice : choices) {
        const std::array<int, 2> hands = choice.hands.value_or(std::array<int, 2>());
        totals = {totals[0] + hands[0], totals[1] + hands[1]};
    }
    Strips strips;
    const double left = kIndent * style.size;
    for (const app::Choice& choice : choices) {
        if (!strips.isEmpty()) {
            strips << style.gap(0.4);
        } else if (choice.hands) {
            strips << roundNames(style);
        }
        Strips own = textStrips(toQt(choice.text), style.font(1, choice.mark != app::Mark::None), style.colours->text,
                                left, style.width);
        if (own.isEmpty()) {
            own << style.gap(1.3);
        }
        underlay(own.first(), [choice, style](QPainter& painter, double) { paintBadge(painter, choice, style); });
        if (choice.hands) {
            own << handsStrip(*choice.hands, totals, style);
        }
        for (const auto& [text, font] :
             {std::pair(choice.why, style.font()), {choice.outcome, style.smallFont(true)}}) {
            if (!text.empty()) {
                own << style.gap(style.grey ? 0 : 0.4)
                    << textStrips(toQt(text), font, font.bold() ? style.colours->muted : style.colours->text, left,
                                  style.width);
            }
        }
        strips << together(own);
    }
    return strips;
}

} // namespace

Strips slideStrips(const app::Slide& slide, const Style& style)
{
    const Tokens& colours = *style.colours;
    const auto lines = [&](const std::string& text, const QFont& font, const QColor& colour) {
        return together(textStrips(toQt(text), font, colour, 0, style.width));
    };
    const QColor tone =
        std::array{colours.text, colours.good, colours.bad, colours.warn}.at(static_cast<int>(slide.verdict.tone));
    Strips strips;
    for (const Strips& part :
         {lines(slide.title, style.font(1.3, true), colours.text), paragraphs(slide.text, style),
          exhibitStrips(slide.exhibit, style), choiceStrips(slide.choices, style),
          lines(slide.settings, style.font(0.9, true), colours.accent) +
              lines(slide.verdict.headline, style.font(1, true), tone),
          slide.chart ? chartStrips(*slide.chart, style) : Strips(), paragraphs(slide.afterword, style)}) {
        if (!strips.isEmpty() && !part.isEmpty()) {
            strips << style.gap(0.6);
        }
        strips << part;
    }
    return strips;
}

QString spoken(const app::Slide& slide)
{
    QStringList parts{toQt(slide.caption), toQt(slide.aside), toQt(slide.title), toQt(slide.text), toQt(slide.exhibit)};
    for (const app::Choice& choice : slide.choices) {
        parts << QChar(choice.letter) + (": " + toQt(choice.text)) << toQt(choice.why) << toQt(choice.outcome);
        if (const auto& hands = choice.hands) {
            parts << tr("%1 hands, then %2").arg(hands->front()).arg(hands->back());
        }
    }
    parts << toQt(slide.settings) << toQt(slide.verdict.headline);
    if (slide.chart) {
        parts << toQt(slide.chart->title);
        for (const app::ChartBar& bar : slide.chart->bars) {
            parts << toQt(bar.name + ' ' + bar.figure);
        }
        parts << toQt(slide.chart->origin);
    }
    parts << toQt(slide.afterword);
    parts.removeAll(QString());
    return parts.join('\n');
}

} // namespace ui
