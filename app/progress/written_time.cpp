#include "app/progress/written_time.h"

#include "sim/error.h"
#include "sim/text.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>
#include <fmt/format.h>

namespace app {
namespace {

/// Invalid if the text is in none of the forms.
QDateTime timeIn(const QString& text)
{
    static const QRegularExpression dotted(R"(^(\d\d)\.(\d\d)\.(\d{4}))");
    static const QRegularExpression slashed(R"(^(\d{4})/(\d\d)/(\d\d))");
    static const QRegularExpression shortHour(R"( (\d):)");
    QString iso = text;
    if (text.size() < 11 || text[10] != 'T') {
        const QString day = text.section(' ', 0, 2);
        const bool abridged = day.section(' ', 1, 1).size() == 3;
        if (const QDate named = QLocale::c().toDate(day, abridged ? "d MMM yyyy" : "d MMMM yyyy"); named.isValid()) {
            iso = (named.toString(Qt::ISODate) + ' ' + text.section(' ', 3)).trimmed();
        }
        iso.replace(dotted, R"(\3-\2-\1)").replace(slashed, R"(\1-\2-\3)").replace(shortHour, R"( 0\1:)");
    }
    return QDateTime::fromString(iso.size() == 10 ? iso + "T12:00" : iso, Qt::ISODateWithMs);
}

} // namespace

Moment parseTime(const QString& text)
{
    const QDateTime time = timeIn(text);
    if (!time.isValid()) {
        throw sim::InputError("write a time as 2027-03-28T14:30:00+02:00");
    }
    // "Z" names an instant, and says nothing of where the learner was.
    return Moment::of(text.endsWith('Z', Qt::CaseInsensitive) ? time.toLocalTime() : time);
}

QDate parseExamDay(const QString& text, QDate today)
{
    const QDate day = timeIn(text.simplified()).date();
    if (!day.isValid()) {
        throw sim::InputError(fmt::format("The exam date {} cannot be read. Write it in the form {} or {}",
                                          sim::inQuotes(text.toStdString()), longDate(today).toStdString(),
                                          today.toString(Qt::ISODate).toStdString()));
    }
    if (day < today) {
        throw sim::InputError(longDate(day).toStdString() + " has passed. Give the exam a date from today on");
    }
    return day;
}

} // namespace app
