#pragma once

class QKeyEvent;
class QPainter;
class QRectF;
class QWidget;

// What every screen needs, to be used without a mouse.
namespace ui {

/// Makes Tab go through what is within `root` in the order of its layouts, however late each control was made.
void orderTabsByLayout(QWidget& root);

/// Qt does so by itself only if the focus was already in the same scroll area.
void scrollToFocus(const QWidget& window);

/// On Up, Down, Page Up, Page Down, Home or End, scrolls the first area on show within `page`.
bool scrollOnKey(const QKeyEvent& event, const QWidget& page);

/// Just inside `bounds`, and in two tones, so that it shows on any fill.
void drawFocusRing(QPainter& painter, const QRectF& bounds, double radius);

} // namespace ui
