#pragma once

#include "app/progress/study_day.h"

// Dates and times as people and spreadsheets write them. One such as 3/4/2027 could mean two days, and is refused.
namespace app {

/// ISO 8601, or a time that starts as 28.03.2027, 28 Mar 2027, 28 March 2027 or 2027/03/28. A date alone is its noon.
/// Throws an InputError for anything else.
Moment parseTime(const QString& text);

/// A date in one of those forms, from `today` on. Throws an InputError that says what to write instead.
QDate parseExamDay(const QString& text, QDate today);

} // namespace app
