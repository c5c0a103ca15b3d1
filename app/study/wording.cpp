#include "app/study/wording.h"

#include "sim/text.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

namespace app {

using sim::counted;

std::string wholePercent(double share)
{
    return fmt::format("{:.0f}%", 100 * share);
}

std::string clockTime(std::int64_t millis)
{
    const std::int64_t seconds = sim::ceilDiv(millis, 1000);
    return seconds >= 3600 ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
                           : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

Statement planStatement(const Plan& plan)
{
    std::vector<std::string> parts;
    if (!plan.reviews.empty()) {
        parts.push_back(counted(std::ssize(plan.reviews), "review"));
    }
    if (!plan.fresh.empty()) {
        parts.push_back(counted(std::ssize(plan.fresh), "new question"));
    }
    Statement statement{parts.empty() ? "Done for today" : sim::listed(parts, "and"),
                        plan.doneToday > 0 ? counted(plan.doneToday, "question") + " answered today. " : ""};
    statement.detail += fmt::format("Your time each day is enough for about {}.", counted(plan.perDay, "question"));
    if (const auto waiting = plan.due - std::ssize(plan.reviews); waiting > 0) {
        statement.detail += fmt::format(" That leaves {} due for later; the weightiest and weakest come first.",
                                        counted(waiting, "review"));
    } else if (plan.due == 0) {
        statement.detail += " No review is due.";
    }
    return statement;
}

Statement readinessStatement(const StudyRecord& record, QDate today)
{
    const ReadinessFilter& evidence = record.evidence();
    const auto readiness = evidence.readiness(today);
    if (!readiness) {
        const int more = ReadinessFilter::kFewestAnswers - evidence.answers();
        return {"Not enough evidence",
                more > 0 ? fmt::format("Answer {}, across the domains. Only a first answer counts.",
                                       counted(more, "more new question"))
                         : "Answer new questions in more of the domains. Only a first answer counts."};
    }
    const double target = record.goals().targetPercent / 100.0;
    const char* standing = readiness->high < target ? "below" : "too close to call against";
    return {wholePercent(readiness->expected),
            fmt::format("Your expected score on unseen questions. It is 80% likely to lie between {:.0f} and {}, which "
                        "is {} your target of {}.",
                        100 * readiness->low, wholePercent(readiness->high),
                        readiness->low >= target ? "above" : standing, wholePercent(target))};
}

Statement weakestStatement(const StudyRecord& record)
{
    const ReadinessFilter& evidence = record.evidence();
    const Domain* domain = evidence.weakest();
    if (domain == nullptr) {
        return {"Not known yet", "It shows once you have answered new questions in a few domains."};
    }
    return {std::string(domain->name),
            fmt::format("You would score about {}, judging by {}. It makes up {} of the exam.",
                        wholePercent(evidence.scoreIn(*domain)), counted(evidence.answersIn(*domain), "first answer"),
                        wholePercent(domain->weight))};
}

Statement examStatement(const StudyRecord& record, const Plan& plan)
{
    if (!plan.daysToExam) {
        return {record.goals().examDay.isValid() ? "The date has passed" : "No date set",
                "Set a date below, and reviews are brought forward to land before it."};
    }
    if (*plan.daysToExam == 0) {
        return {"Today", "Good luck."};
    }
    return {
        "In " + counted(*plan.daysToExam, "day"),
        plan.bankFits
            ? fmt::format("There is time for the {} that you have not seen.", counted(plan.unseen, "question"))
            : fmt::format("The {} that you have not seen will not all fit, so the plan goes by weight and weakness.",
                          counted(plan.unseen, "question"))};
}

Statement resultStatement(const Exam& exam, const Goals& goals)
{
    const Tally tally = exam.tally();
    return {fmt::format("{} of {} right ({})", tally.right, tally.asked, wholePercent(tally.share())),
            fmt::format("You took {} of {}, and had seen {} of these questions before. Your own target is {}%; NVIDIA "
                        "publishes no pass mark.",
                        clockTime(exam.elapsedMillis), clockTime(exam.allowedMillis),
                        exam.seenBefore == 0 ? "none" : fmt::to_string(exam.seenBefore), goals.targetPercent)};
}

std::vector<std::string> historyLines(const StudyRecord& record, const Entry& entry, QDate today)
{
    constexpr std::size_t kMostLines = 30;
    const QDate due = dueDay(record, entry, today);
    if (!due.isValid()) {
        return {"You have not answered it yet."};
    }
    std::vector<std::string> lines{due <= today ? "It is due for review."
                                                : "Next review: " + longDate(due).toStdString()};
    for (const Answer& answer : record.answers() | std::views::reverse) {
        if (answer.question != entry.id) {
            continue;
        }
        if (lines.size() > kMostLines) {
            lines.emplace_back("Earlier answers are in the exported history.");
            break;
        }
        const std::array how{"", ", on a retry", ", in a mock exam", ", left blank in a mock exam"};
        lines.push_back(fmt::format("{} {}{}{}", answer.correct ? "✓" : "✗", longDate(answer.time.day()).toStdString(),
                                    answer.guessed ? ", a guess" : "", how.at(std::to_underlying(answer.mode))));
    }
    return lines;
}

std::string nextReview(const StudyRecord& record, const Entry& entry, QDate today)
{
    const QDate due = dueDay(record, entry, today);
    if (!due.isValid()) {
        return {};
    }
    const qint64 days = today.daysTo(due);
    if (days <= 0) {
        return "Due for review";
    }
    return "Back for review " + (days == 1 ? "tomorrow" : "in " + counted(days, "day"));
}

} // namespace app
