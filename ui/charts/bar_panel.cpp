#include "ui/charts/bar_panel.h"

#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <utility>

namespace ui {
namespace {

constexpr double kHeadingLines = 2.7;
constexpr double kLeastRow = 1.35;

} // namespace

BarPanel::BarPanel(const char* name, QString title) : m_title(std::move(title))
{
    setObjectName(name);
    setAccessibleName(m_title);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void BarPanel::setBars(const QList<Bar>& bars, Fill fill, const QString& key)
{
    m_bars = bars;
    m_fill = fill;
    m_key = key;
    QStringList spoken{key};
    for (const Bar& bar : bars) {
        spoken << bar.name + ' ' + bar.figure;
    }
    setAccessibleDescription(spoken.join("; "));
    updateGeometry();
    update();
}

QSize BarPanel::sizeHint() const
{
    return {em(15), em(kHeadingLines + kLeastRow * sim::real(m_bars.size()))};
}

void BarPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(paintFont(1, true));
    drawText(painter, m_title, {0, 0}, Qt::AlignLeft | Qt::AlignTop, tokens().text);
    painter.setFont(paintFont());
    drawText(painter, painter.fontMetrics().elidedText(m_key, Qt::ElideRight, width()), {0, 1.0 * em(1.25)},
             Qt::AlignLeft | Qt::AlignTop, tokens().muted);

    double names = 0;
    double figures = 0;
    double largest = 1e-30;
    for (const Bar& bar : m_bars) {
        names = std::max(names, textWidth(painter, bar.name) + em(0.5));
        figures = std::max(figures, textWidth(painter, bar.figure) + em(0.7));
        largest = std::max({largest, bar.value, bar.mark.value_or(0)});
    }
    const double scale = std::max<double>(em(1), width() - names - figures) / largest;
    const double pitch =
        std::min<double>(em(3), (height() - em(kHeadingLines)) / std::max(1.0, sim::real(m_bars.size())));
    const QColor fill = std::array{tokens().weights, tokens().kv, tokens().runtime}.at(std::to_underlying(m_fill));
    double middle = em(kHeadingLines) + pitch / 2;
    for (const Bar& bar : m_bars) {
        const QRectF box(names, middle - pitch * 0.33, bar.value * scale, pitch * 0.66);
        painter.fillRect(box, fill);
        painter.fillRect(box.adjusted((bar.value - bar.empty) * scale, 0, 0, 0), brushOf(sim::Part::KvWaste));
        if (bar.mark) {
            painter.fillRect(QRectF(names + *bar.mark * scale - 1, middle - pitch * 0.45, 2, pitch * 0.9),
                             tokens().text);
        }
        drawText(painter, bar.name, {0, middle}, Qt::AlignLeft, tokens().muted);
        drawText(painter, bar.figure, {1.0 * width(), middle}, Qt::AlignRight, tokens().text);
        middle += pitch;
    }
}

} // namespace ui
