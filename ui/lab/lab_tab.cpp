#include "ui/lab/lab_tab.h"

#include <QEvent>

namespace ui {

LabTab::LabTab(app::LabSession& session, const char* name, sim::Use use) : m_session(&session), m_use(use)
{
    setObjectName(name);
    connect(&session, &app::LabSession::changed, this, &LabTab::refreshIfVisible);
}

bool LabTab::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::StyleChange) {
        refreshIfVisible();
    }
    return QWidget::event(event);
}

void LabTab::refreshIfVisible()
{
    if (isVisible()) {
        refresh();
    }
}

} // namespace ui
