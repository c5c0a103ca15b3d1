#pragma once

#include "sim/sweep.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/drawing.h"

class QAreaSeries;

namespace ui {

/// The memory budget along one slider: areas for a count, and bars for a setting with a few stops.
class SweepChart : public ChartView {
    Q_OBJECT

public:
    explicit SweepChart(Segments segments);

    void setSweep(sim::Sweep sweep);
    [[nodiscard]] const sim::Sweep& sweep() const { return m_sweep; }
    /// Where the areas are named: near the right edge, where they are thickest, but clear of the current value's line.
    [[nodiscard]] const sim::SweepPoint& namedPoint() const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void refresh() override;
    void paintUnder(QPainter& painter) override;
    void paintOver(QPainter& painter) override;

private:
    [[nodiscard]] QString title() const;
    /// Where a continuous sweep stops fitting; empty if it has no such edge.
    [[nodiscard]] QString edge() const;
    [[nodiscard]] QString description() const;
    void fillAreas();
    void fillBars();
    void paintAreaLabels(QPainter& painter);
    void paintBarLabels(QPainter& painter);

    sim::Sweep m_sweep;
    Segments m_makeSegments;
    QList<Segment> m_segments;
    QList<QAreaSeries*> m_areas;
    QAbstractBarSeries* m_bars;
};

} // namespace ui
