#pragma once

#include "ui/charts/chart_view.h"

#include <optional>

namespace ui {

/// A quantity that a bar is made of.
struct Segment {
    QString name;
    QBrush fill;
};

struct StackedBar {
    QString name;
    QList<double> values; ///< One for each segment.
    QString total;
    std::optional<double> limit;
    QString limitName;
    bool faded = false; ///< The state before a change.
};

/// A few horizontal stacked bars, each against its own limit.
class BudgetChart : public ChartView {
    Q_OBJECT

public:
    /// `segments` is asked again whenever the theme changes.
    BudgetChart(const char* name, std::function<QList<Segment>()> segments);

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

    std::function<QList<Segment>()> m_makeSegments;
    QList<Segment> m_segments;
    QList<StackedBar> m_bars;
    QAbstractBarSeries* m_series;
};

} // namespace ui
