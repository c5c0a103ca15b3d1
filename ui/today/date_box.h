#pragma once

#include <QDate>
#include <QLineEdit>

namespace ui {

/// A date to type whole, to step with Up and Down, or to pick from a calendar. Qt's own date box moves on by itself
/// between day, month and year, and so turns a date that is typed with its spaces into another.
class DateBox : public QLineEdit {
    Q_OBJECT

public:
    DateBox();

    /// Steps and the calendar go back no further than `earliest`.
    void setDay(QDate day, QDate earliest);

signals:
    /// The text is as the user left it, and may be no date.
    void entered(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void openCalendar();

    QDate m_day;
    QDate m_earliest;
};

} // namespace ui
