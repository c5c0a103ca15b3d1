#include "ui/today/date_box.h"

#include "app/progress/study_day.h"

#include <QAction>
#include <QCalendarWidget>
#include <QKeyEvent>
#include <QMenu>
#include <QTextCharFormat>
#include <QWidgetAction>

#include <algorithm>

namespace ui {

DateBox::DateBox()
{
    setAccessibleDescription(tr("Up and Down change the day, and F4 opens a calendar."));
    QAction* calendar = addAction(QIcon(":/theme/arrow.png"), TrailingPosition);
    calendar->setText(tr("Calendar (F4)"));
    connect(calendar, &QAction::triggered, this, &DateBox::openCalendar);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            setModified(false);
            emit entered(text());
        }
    });
}

void DateBox::setDay(QDate day, QDate earliest)
{
    m_day = day;
    m_earliest = earliest;
    setText(app::longDate(day));
}

void DateBox::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_F4 || event->keyCombination() == (Qt::ALT | Qt::Key_Down)) {
        openCalendar();
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        emit entered(app::longDate(std::max(m_earliest, m_day.addDays(event->key() == Qt::Key_Up ? 1 : -1))));
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void DateBox::openCalendar()
{
    auto* calendar = new QCalendarWidget;
    calendar->setLocale(QLocale(QLocale::English, QLocale::UnitedKingdom));
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setMinimumDate(m_earliest);
    calendar->setSelectedDate(m_day);
    // Qt's red weekends cannot be read in the dark theme.
    calendar->setWeekdayTextFormat(Qt::Saturday, {});
    calendar->setWeekdayTextFormat(Qt::Sunday, {});

    auto* popup = new QMenu(this);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* holder = new QWidgetAction(popup);
    holder->setDefaultWidget(calendar);
    popup->addAction(holder);
    for (const auto picked : {&QCalendarWidget::clicked, &QCalendarWidget::activated}) {
        connect(calendar, picked, this, [this, popup](QDate day) {
            popup->close();
            emit entered(app::longDate(day));
        });
    }
    popup->popup(mapToGlobal(rect().bottomLeft()));
    calendar->setFocus();
}

} // namespace ui
