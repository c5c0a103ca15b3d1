#include "app/study/statistics.h"

#include "app/study/plan.h"

#include <algorithm>
#include <ranges>

namespace app {

ByDomain<double> paceByDomain(const StudyRecord& record)
{
    constexpr std::size_t kLatest = 100;
    ByDomain<std::vector<int>> times;
    std::size_t wanted = kLatest * times.size();
    for (const Answer& answer : record.answers() | std::views::reverse) {
        const bool timed = answer.millis > 0 && (answer.mode == Mode::Practice || answer.mode == Mode::Exam);
        const Entry* entry = timed ? record.library().find(answer.question) : nullptr;
        if (entry != nullptr && entry->domain != nullptr && times.at(indexOf(*entry->domain)).size() < kLatest) {
            times.at(indexOf(*entry->domain)).push_back(answer.millis);
            if (--wanted == 0) {
                break;
            }
        }
    }
    ByDomain<double> medians{};
    std::ranges::transform(times, medians.begin(), [](std::vector<int>& each) {
        std::ranges::sort(each);
        return each.empty() ? 0 : (each[(each.size() - 1) / 2] + each[each.size() / 2]) / 2000.0;
    });
    return medians;
}

std::vector<Entries> reviewsByDay(const StudyRecord& record, QDate today, int days)
{
    std::vector<Entries> byDay(days);
    for (const Entry& entry : record.library().entries()) {
        if (const QDate due = dueDay(record, entry, today); due.isValid() && today.daysTo(due) < days) {
            byDay[std::max<qint64>(0, today.daysTo(due))].push_back(&entry);
        }
    }
    return byDay;
}

std::vector<TrapCount> trapCounts(const StudyRecord& record)
{
    std::vector<TrapCount> counts(kTrapKinds.size());
    for (const Entry& entry : record.library().entries()) {
        if (entry.trapKind != nullptr) {
            TrapCount& count = counts[entry.trapKind - kTrapKinds.data()];
            count = {entry.trapKind, count.wrong + record.card(entry).wrong,
                     count.answers + record.card(entry).answers};
        }
    }
    std::erase_if(counts, [](const TrapCount& count) { return count.wrong == 0; });
    std::ranges::stable_sort(counts, std::greater(), &TrapCount::wrong);
    return counts;
}

Entries missedIn(const Exam& exam, const Library& library)
{
    Entries missed;
    for (const ExamItem& item : exam.items) {
        if (const Entry* entry = library.find(item.question); entry != nullptr && !item.right) {
            missed.push_back(entry);
        }
    }
    return missed;
}

} // namespace app
