#pragma once

#include "sim/speed.h"
#include "ui/charts/chart_view.h"

#include <optional>

class QLineSeries;

namespace ui {

/// Tokens a second against arithmetic intensity, both on log scales: the roof that the GPU's peaks set, the path that
/// a growing batch takes under it, and the scenario's own point.
class RooflineChart : public ChartView {
    Q_OBJECT

public:
    struct Speeds {
        sim::Speed own;
        std::vector<sim::Speed> byBatch;
        std::optional<sim::Speed> before;
        QString beforeName;
    };

    RooflineChart();

    /// Empty draws nothing.
    void setSpeeds(std::optional<Speeds> speeds);
    [[nodiscard]] const std::optional<Speeds>& speeds() const { return m_speeds; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void refresh() override;
    void paintUnder(QPainter& painter) override;
    void paintOver(QPainter& painter) override;

private:
    [[nodiscard]] QPointF place(const sim::Speed& speed) const;

    std::optional<Speeds> m_speeds;
    QLineSeries* m_roof;
    QLineSeries* m_path;
};

} // namespace ui
