#include "ui/blocks/pool_map.h"

#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

namespace ui {
namespace {

using sim::Count;

constexpr Count kRows = 16;

/// The cache's colour, in shades that tell neighbouring requests apart.
QColor shadeOf(Count owner)
{
    constexpr std::array kShades{100, 128, 86, 113, 145};
    return owner == sim::kSharedPrefix ? tokens().prefix : tokens().kv.darker(kShades.at(owner % kShades.size()));
}

} // namespace

PoolMap::PoolMap(const char* name)
{
    setObjectName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PoolMap::setSnapshot(sim::PoolSnapshot snapshot)
{
    m_snapshot = std::move(snapshot);
    update();
}

QSize PoolMap::sizeHint() const
{
    return {em(12), em(8)};
}

void PoolMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QBrush waste = brushOf(sim::Part::KvWaste);
    fillSlots(painter, 0, m_snapshot.poolSlots, tokens().track);
    for (const sim::SlotRun& run : m_snapshot.runs) {
        fillSlots(painter, run.start, run.start + run.filled, shadeOf(run.owner));
        fillSlots(painter, run.start + run.filled, run.start + run.length, waste);
    }
}

void PoolMap::fillSlots(QPainter& painter, Count first, Count end, const QBrush& brush) const
{
    const Count perRow = sim::ceilDiv(m_snapshot.poolSlots, kRows);
    const auto x = [&](Count slot) { return static_cast<int>(slot * width() / perRow); };
    const auto y = [&](Count line) { return static_cast<int>(line * (height() + 1) / kRows); };
    while (first < end) {
        const Count line = first / perRow;
        const Count stop = std::min(end, (line + 1) * perRow);
        const int left = x(first - line * perRow);
        painter.fillRect(left, y(line), x(stop - line * perRow) - left, y(line + 1) - y(line) - 1, brush);
        first = stop;
    }
}

QSize PoolKey::sizeHint() const
{
    return {em(20), em(1.4)};
}

void PoolKey::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawKey(painter,
            {{tr("Tokens, shaded by request"), tokens().kv},
             {tr("Reserved but empty"), brushOf(sim::Part::KvWaste)},
             {tr("Shared prefix"), tokens().prefix},
             {tr("Free"), tokens().track}},
            {0, height() / 2.0});
}

} // namespace ui
