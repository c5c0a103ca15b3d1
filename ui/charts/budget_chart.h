#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/drawing.h"

#include <optional>

namespace ui {

struct StackedBar {
    QString name;
    QList<double> values; ///< One for each segment.
    QString total;
    std::optional<double> limit;
    QString limitName;
    bool faded = false; ///< The state before a change.
};

/// A few horizontal stacked bars, each against its own limit. Without limits, a key takes their label's place.
class BudgetChart : public ChartView {
    Q_OBJECT

public:
    BudgetChart(const char* name, Segments segments);

    void setBudgets(const QList<StackedBar>& bars);
    [[nodiscard]] const QList<StackedBar>& bars() const { return m_bars; }

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void refresh() override;
    void paintUnder(QPainter& painter) override;
    void paintOver(QPainter& painter) override;

private:
    [[nodiscard]] QRectF box(qsizetype bar, double from, double to) const;
    [[nodiscard]] double thickness() const;
    void paintBar(QPainter& painter, qsizetype index);

    Segments m_makeSegments;
    QList<Segment> m_segments;
    QList<StackedBar> m_bars;
    QAbstractBarSeries* m_series;
};

} // namespace ui
