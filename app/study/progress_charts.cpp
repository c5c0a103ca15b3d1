#include "app/study/progress_charts.h"

#include "app/study/exam_paper.h"
#include "app/study/selection.h"
#include "app/study/statistics.h"
#include "app/study/wording.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <ranges>

namespace app {
namespace {

using sim::real;

std::function<Entries()> matchesOf(const StudyRecord& record, const Filter& filter, QDate today)
{
    return [&record, filter, today] { return matching(record, filter, today); };
}

ProgressChart readinessChart(const StudyRecord& record, QDate today)
{
    ProgressChart chart{.title = "Readiness",
                        .caption = "Expected score on unseen questions, its 80% interval, and your target.",
                        .onClick = "Click for unseen ones.",
                        .whenEmpty = "Not enough evidence. " + readinessStatement(record, today).detail,
                        .unit = "%",
                        .most = 100,
                        .target = record.goals().targetPercent};
    for (const auto& [day, readiness] : record.readinessByDay()) {
        chart.leading = chart.points.size();
        chart.points.push_back({shortDate(day).toStdString(),
                                fmt::format("{}, likely {:.0f} to {}", wholePercent(readiness.expected),
                                            100 * readiness.low, wholePercent(readiness.high)),
                                real(record.readinessByDay().begin()->first.daysTo(day)), 100 * readiness.expected,
                                100 * readiness.low, 100 * readiness.high,
                                matchesOf(record, {.status = Filter::Status::Unseen}, today)});
    }
    return chart;
}

ProgressChart mockChart(const StudyRecord& record)
{
    constexpr std::ptrdiff_t kMostShown = 15;
    ProgressChart chart{.title = "Mock exams",
                        .caption = "Each score, against your target.",
                        .onClick = "Click one to practise its misses.",
                        .whenEmpty = "None yet. Take one under Mock exam.",
                        .unit = "%",
                        .most = 100,
                        .target = record.goals().targetPercent};
    for (const Exam& exam :
         record.exams() | std::views::drop(std::max<std::ptrdiff_t>(0, std::ssize(record.exams()) - kMostShown))) {
        if (exam.ended) {
            const Tally tally = exam.tally();
            chart.leading = chart.points.size();
            chart.points.push_back({.label = shortDate(exam.ended->day()).toStdString(),
                                    .figure = fmt::format("{} ({} of {}), {} seen before", wholePercent(tally.share()),
                                                          tally.right, tally.asked, exam.seenBefore),
                                    .x = real(std::ssize(chart.points)),
                                    .value = 100 * tally.share(),
                                    .practice = [&] { return missedIn(exam, record.library()); }});
        }
    }
    return chart;
}

ProgressChart reviewChart(const StudyRecord& record, QDate today)
{
    ProgressChart chart{.title = "Reviews coming due",
                        .caption = "The next two weeks.",
                        .onClick = "Click a day to do its reviews now.",
                        .whenEmpty = "None in the next two weeks. Each question that you answer comes back for review.",
                        .most = 5};
    for (const Entries& due : reviewsByDay(record, today, 14)) {
        const auto ahead = std::ssize(chart.points);
        chart.most = std::max(chart.most, real(std::ssize(due)));
        chart.points.push_back({.label = ahead == 0 ? "Today" : shortDate(today.addDays(ahead)).toStdString(),
                                .figure = sim::counted(std::ssize(due), "review"),
                                .x = real(ahead),
                                .value = real(std::ssize(due)),
                                .practice = [due] { return due; }});
    }
    if (std::ranges::max(chart.points, {}, &ChartPoint::value).value == 0) {
        chart.points.clear();
    }
    return chart;
}

ProgressChart domainChart(const StudyRecord& record, QDate today)
{
    ProgressChart chart{.title = "Domains",
                        .caption = "Each bar is as long as its weight in the exam, and filled to your expected score.",
                        .onClick = "Click to practise.",
                        .most = std::ranges::max(kDomains, {}, &Domain::weight).weight};
    for (const Domain& domain : kDomains) {
        const bool known = record.evidence().answersIn(domain) > 0;
        const double score = known ? record.evidence().scoreIn(domain) : 0;
        chart.points.push_back({.label = std::string(domain.name),
                                .figure = known ? wholePercent(score) : "untried",
                                .value = score * domain.weight,
                                .high = domain.weight,
                                .practice = matchesOf(record, {.domain = &domain}, today)});
    }
    return chart;
}

ProgressChart paceChart(const StudyRecord& record, QDate today)
{
    constexpr double kAllowed = 60.0 * kFullExamMinutes / kFullExamQuestions;
    const ByDomain<double> pace = paceByDomain(record);
    ProgressChart chart{
        .title = "Pace",
        .caption =
            fmt::format("Your median time to answer, against the {:.0f} seconds that a mock exam allows.", kAllowed),
        .onClick = "Click to practise.",
        .whenEmpty = "Nothing is timed yet. Start a round under Today or Practice.",
        .most = std::max(kAllowed, std::ranges::max(pace))};
    for (const Domain& domain : kDomains) {
        if (const double seconds = pace.at(indexOf(domain)); seconds > 0) {
            chart.points.push_back({.label = std::string(domain.name),
                                    .figure = fmt::format("{:.0f} s", seconds),
                                    .value = seconds,
                                    .high = kAllowed,
                                    .practice = matchesOf(record, {.domain = &domain}, today)});
        }
    }
    return chart;
}

ProgressChart trapChart(const StudyRecord& record, QDate today)
{
    ProgressChart chart{.title = "Traps",
                        .caption = "Your wrong answers, by the kind of trap that the question sets.",
                        .onClick = "Click to practise.",
                        .whenEmpty = "None has caught you yet. Each wrong answer is counted here."};
    const std::vector<TrapCount> counts = trapCounts(record);
    for (const TrapCount& count : counts | std::views::take(10)) {
        chart.most = std::max(chart.most, real(count.answers));
        chart.points.push_back({.label = std::string(count.kind->name),
                                .figure = sim::formatCount(count.wrong) + " of " + sim::formatCount(count.answers),
                                .value = real(count.wrong),
                                .high = real(count.answers),
                                .practice = matchesOf(record, {.trapKind = count.kind}, today)});
    }
    return chart;
}

} // namespace

std::vector<ProgressChart> progressCharts(const StudyRecord& record, QDate today)
{
    return {readinessChart(record, today), mockChart(record),        reviewChart(record, today),
            domainChart(record, today),    paceChart(record, today), trapChart(record, today)};
}

} // namespace app
