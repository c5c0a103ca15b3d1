#include "app/study/selection.h"

#include "app/study/plan.h"

#include <algorithm>
#include <random>
#include <ranges>

namespace app {
namespace {

bool hasStatus(const StudyRecord& record, const Entry& entry, Filter::Status status, QDate today)
{
    const Card& card = record.card(entry);
    switch (status) {
    case Filter::Status::Unseen:
        return !card.seen();
    case Filter::Status::Missed:
        return card.missed;
    case Filter::Status::Flagged:
        return card.flagged;
    case Filter::Status::Due:
        return isDue(record, entry, today);
    default:
        return true;
    }
}

bool isOfKind(const Entry& entry, const Filter& filter)
{
    return (filter.domain == nullptr || entry.domain == filter.domain) &&
           (filter.bank.isEmpty() || entry.bank == filter.bank) &&
           (filter.objective.empty() || entry.objective == filter.objective) &&
           (filter.difficulty.empty() || entry.difficulty == filter.difficulty) &&
           (filter.trapKind == nullptr || entry.trapKind == filter.trapKind) &&
           (filter.kind != Filter::Kind::WithLab || entry.hasLab) &&
           (filter.kind != Filter::Kind::Drills || entry.drill != nullptr);
}

} // namespace

Entries matching(const StudyRecord& record, const Filter& filter, QDate today)
{
    Entries found;
    for (const Entry& entry : record.library().entries()) {
        if (isOfKind(entry, filter) && !record.reserved(entry) && hasStatus(record, entry, filter.status, today)) {
            found.push_back(&entry);
        }
    }
    return holding(std::move(found), filter.words);
}

Entries holding(Entries entries, const QString& words)
{
    // The longest word is likely to leave the fewest.
    QStringList list = words.toLower().simplified().split(' ', Qt::SkipEmptyParts);
    std::ranges::sort(list, std::greater(), &QString::size);
    for (const QString& word : list) {
        const std::string wanted = word.toStdString();
        std::erase_if(entries, [&](const Entry* entry) {
            return !std::string_view(entry->searchText.constData(), entry->searchText.size()).contains(wanted);
        });
    }
    return entries;
}

Entries mostUseful(const StudyRecord& record, Entries entries, std::size_t count, QDate today, std::uint32_t seed)
{
    std::mt19937 random(seed);
    std::ranges::shuffle(entries, random);
    std::ranges::stable_sort(entries, {}, [&](const Entry* entry) {
        const Card& card = record.card(*entry);
        const bool pressing = card.seen() && card.lastDay != today && (card.missed || isDue(record, *entry, today));
        return std::tuple(!pressing, card.seen(), card.lastDay);
    });
    entries.resize(std::min(entries.size(), count));
    std::ranges::shuffle(entries, random);
    return entries;
}

Entries acrossObjectives(const Entries& entries)
{
    std::map<std::string_view, int> dealt;
    std::vector<std::pair<int, const Entry*>> turns;
    for (const Entry* entry : entries) {
        turns.emplace_back(dealt[entry->objective]++, entry);
    }
    std::ranges::stable_sort(turns, {}, [](const auto& turn) { return turn.first; });
    return turns | std::views::values | std::ranges::to<Entries>();
}

Entries drawByDomain(const StudyRecord& record, const ByDomain<int>& quotas, std::uint32_t seed)
{
    std::mt19937 random(seed);
    Entries drawn;
    for (const Domain& domain : kDomains) {
        if (quotas.at(indexOf(domain)) == 0) {
            continue;
        }
        Entries pool = matching(record, {.domain = &domain}, {});
        std::erase_if(pool, [](const Entry* entry) { return entry->drill != nullptr; });
        std::ranges::shuffle(pool, random);
        pool = acrossObjectives(pool);
        // The last day of a question that is unseen is null, which comes first.
        std::ranges::stable_sort(pool, {}, [&](const Entry* entry) { return record.card(*entry).lastDay; });
        std::copy_n(pool.begin(), std::min<std::ptrdiff_t>(std::ssize(pool), quotas.at(indexOf(domain))),
                    std::back_inserter(drawn));
    }
    std::ranges::shuffle(drawn, random);
    return drawn;
}

Entries diagnostic(const StudyRecord& record, std::uint32_t seed)
{
    ByDomain<int> quotas{};
    std::ranges::transform(kDomains, quotas.begin(),
                           [&](const Domain& domain) { return std::max(0, 2 - record.evidence().answersIn(domain)); });
    return drawByDomain(record, quotas, seed);
}

Entries tour(const Library& library)
{
    Entries ordered;
    for (const Entry& entry : library.entries()) {
        if (entry.order) {
            ordered.push_back(&entry);
        }
    }
    std::ranges::sort(ordered, {}, &Entry::order);
    return ordered;
}

} // namespace app
