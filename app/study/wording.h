#pragma once

#include "app/study/plan.h"

// The learner's standing, in words.
namespace app {

struct Statement {
    std::string headline;
    std::string detail;
};

Statement planStatement(const Plan& plan);
Statement readinessStatement(const StudyRecord& record, QDate today);
Statement weakestStatement(const StudyRecord& record);
Statement examStatement(const StudyRecord& record, const Plan& plan);
Statement resultStatement(const Exam& exam, const Goals& goals);

/// A question's next review, and then its answers, newest first.
std::vector<std::string> historyLines(const StudyRecord& record, const Entry& entry, QDate today);

/// 0.716 gives "72%".
std::string wholePercent(double share);
/// "1:05:09" or "5:09", rounded up.
std::string clockTime(std::int64_t millis);

/// "Back for review in 3 days"; empty if the question is unseen.
std::string nextReview(const StudyRecord& record, const Entry& entry, QDate today);

} // namespace app
