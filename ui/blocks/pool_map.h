#pragma once

#include "sim/serve/server.h"

#include <QWidget>

namespace ui {

/// A KV pool's slots, row by row: which hold tokens, which are reserved and empty, and which are free.
class PoolMap : public QWidget {
    Q_OBJECT

public:
    explicit PoolMap(const char* name);

    void setSnapshot(sim::PoolSnapshot snapshot);
    [[nodiscard]] const sim::PoolSnapshot& snapshot() const { return m_snapshot; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fillSlots(QPainter& painter, sim::Count first, sim::Count end, const QBrush& brush) const;

    sim::PoolSnapshot m_snapshot;
};

/// What the maps' fills mean.
class PoolKey : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace ui
