#include "ui/widgets/keyboard.h"

#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QLayout>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>
#include <map>

namespace ui {
namespace {

/// Those in its layout, in that order, and then the others.
QWidgetList childrenInOrder(const QWidget& parent)
{
    QWidgetList children;
    for (QList<QLayoutItem*> items{parent.layout()}; parent.layout() != nullptr && !items.isEmpty();) {
        QLayoutItem* item = items.takeLast();
        if (const QLayout* inner = item->layout()) {
            for (int index = inner->count() - 1; index >= 0; --index) {
                items << inner->itemAt(index);
            }
        } else if (item->widget() != nullptr) {
            children << item->widget();
        }
    }
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!child->isWindow() && !children.contains(child)) {
            children << child;
        }
    }
    return children;
}

} // namespace

void orderTabsByLayout(QWidget& root)
{
    QWidget* previous = nullptr;
    for (QWidgetList left{&root}; !left.isEmpty();) {
        QWidget* widget = left.takeLast();
        if (widget->focusPolicy() != Qt::NoFocus && widget->focusProxy() == nullptr) {
            if (previous != nullptr) {
                QWidget::setTabOrder(previous, widget);
            }
            previous = widget;
        }
        const QWidgetList children = childrenInOrder(*widget);
        std::ranges::reverse_copy(children, std::back_inserter(left));
    }
}

void scrollToFocus(const QWidget& window)
{
    for (QWidget* outer = window.focusWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) {
            area->ensureWidgetVisible(window.focusWidget());
        }
    }
}

bool scrollOnKey(const QKeyEvent& event, const QWidget& page)
{
    static const std::map<int, QAbstractSlider::SliderAction> actions{
        {Qt::Key_Up, QScrollBar::SliderSingleStepSub},   {Qt::Key_Down, QScrollBar::SliderSingleStepAdd},
        {Qt::Key_PageUp, QScrollBar::SliderPageStepSub}, {Qt::Key_PageDown, QScrollBar::SliderPageStepAdd},
        {Qt::Key_Home, QScrollBar::SliderToMinimum},     {Qt::Key_End, QScrollBar::SliderToMaximum}};
    if (!actions.contains(event.key())) {
        return false;
    }
    const QList<QScrollArea*> areas = page.findChildren<QScrollArea*>();
    const auto shown = std::ranges::find_if(areas, &QWidget::isVisible);
    if (shown != areas.end()) {
        (*shown)->verticalScrollBar()->triggerAction(actions.at(event.key()));
    }
    return shown != areas.end();
}

void drawFocusRing(QPainter& painter, const QRectF& bounds, double radius)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const auto& [colour, inset] : {std::pair(tokens().card, 2.5), {tokens().text, 1.0}}) {
        painter.setPen(QPen(colour, 2));
        painter.drawRoundedRect(bounds.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
    }
}

} // namespace ui
