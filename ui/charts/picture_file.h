#pragma once

#include <QWidget>

namespace ui {

/// Draws a widget to a PDF if the name ends in .pdf, and otherwise to a PNG at twice its size.
/// Throws std::runtime_error.
void savePicture(const QString& path, QWidget& widget);

} // namespace ui
