#include "ui/screen.h"

#include "app/study/selection.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/keyboard.h"

#include <QKeyEvent>

namespace ui {

Screen::Screen(app::Learner& learner, const char* name) : m_learner(&learner)
{
    setObjectName(name);
    setFocusPolicy(Qt::ClickFocus);
    connect(&learner, &app::Learner::changed, this, [this] {
        m_stale = !isVisible();
        if (!m_stale) {
            refresh();
        }
    });
}

void Screen::practise(const app::Entries& entries, std::size_t most)
{
    if (!entries.empty()) {
        emit roundRequested(app::mostUseful(record(), entries, most, m_learner->today(), m_learner->nextSeed()));
    }
}

void Screen::showEvent(QShowEvent* event)
{
    if (std::exchange(m_stale, false)) {
        refresh();
    }
    QWidget::showEvent(event);
}

void Screen::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(pressOnEnter(*event, *this) || scrollOnKey(*event, *this));
}

} // namespace ui
