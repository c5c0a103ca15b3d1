#pragma once

#include <QChartView>

class QAbstractBarSeries;
class QValueAxis;

namespace ui {

/// Qt Charts draws the series. A subclass paints the ticks and labels, since Qt's own cannot be placed or rounded.
class ChartView : public QChartView {
    Q_OBJECT

public:
    explicit ChartView(const char* name);

protected:
    /// Puts the subclass's data into its series, in the current theme's colours, and calls `frame`.
    virtual void refresh() = 0;
    virtual void paintUnder(QPainter& painter) = 0;
    virtual void paintOver(QPainter& painter) = 0;

    void addSeries(QAbstractSeries* series);
    /// Sets the values at the plot's edges, and the room left round it for labels.
    void frame(const QRectF& range, const QMarginsF& margins);

    [[nodiscard]] QRectF plot() const { return QRectF(rect()) - m_margins; }
    [[nodiscard]] const QRectF& range() const { return m_range; }
    [[nodiscard]] QPointF at(double x, double y) const;

    void drawGridLine(QPainter& painter, double y, const QString& label) const;
    void drawTick(QPainter& painter, double x, const QString& label, bool current = false) const;
    static void drawTitle(QPainter& painter, const QString& title);

    /// Gives each set of a bar series its values and fill.
    static void setBars(QAbstractBarSeries* series, const QList<QList<double>>& values, const QList<QBrush>& fills);

    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    QValueAxis* m_x;
    QValueAxis* m_y;
    QRectF m_range{0, 0, 1, 1}; ///< Its top is the lowest y.
    QMarginsF m_margins;
};

} // namespace ui
