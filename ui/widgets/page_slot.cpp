#include "ui/widgets/page_slot.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/keyboard.h"

#include <QApplication>

namespace ui {

PageSlot::PageSlot()
{
    setLayout(column({}));
    setFocusPolicy(Qt::ClickFocus);
}

void PageSlot::setPage(QWidget* page)
{
    // The slot holds the focus, so this is what a screen reader says of a new page.
    setAccessibleName(page->accessibleName());
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    if (QWidget* old = std::exchange(m_page, page)) {
        old->hide();
        // It keeps its parent, because Qt would polish all of it again for another.
        layout()->removeWidget(old);
        old->deleteLater();
    }
    layout()->addWidget(page);
    orderTabsByLayout(*this);
}

} // namespace ui
