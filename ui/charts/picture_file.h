#pragma once

#include "ui/charts/drawing.h"

#include <QWidget>

#include <functional>

namespace ui {

/// A chart, with what a reader needs who does not see the window round it.
struct Picture {
    QWidget* chart = nullptr;
    QString caption;
    QList<Segment> key; ///< Empty if the chart has its own.
};

/// Draws a PDF if the name ends in .pdf, and otherwise a PNG at twice the chart's size. Returns the slow part, which
/// writes the file: any thread may run it, and it throws std::runtime_error.
[[nodiscard]] std::function<void()> drawForFile(const QString& path, const Picture& picture);

} // namespace ui
