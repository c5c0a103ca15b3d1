#pragma once

#include <QWidget>

#include <optional>

namespace ui {

struct Bar {
    QString name;
    double value = 0;
    QString figure;
    std::optional<double> mark; ///< What the value is to be compared with.
    double empty = 0;           ///< The part of the value that is drawn hatched, as waste.
};

/// A small titled chart of one quantity, with a bar for each case.
class BarPanel : public QWidget {
    Q_OBJECT

public:
    /// Which of the theme's colours fills the bars.
    enum class Fill { Weights, Kv, Neutral };

    BarPanel(const char* name, QString title);

    /// `key` says what the marks and hatching mean.
    void setBars(const QList<Bar>& bars, Fill fill, const QString& key);
    [[nodiscard]] const QList<Bar>& bars() const { return m_bars; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    QString m_key;
    QList<Bar> m_bars;
    Fill m_fill = Fill::Neutral;
};

} // namespace ui
