#include "app/study/exam_paper.h"

#include "app/study/selection.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <ranges>

namespace app {

ByDomain<int> domainQuotas(int questions)
{
    ByDomain<int> quotas{};
    ByDomain<int> remainders{};
    for (const Domain& domain : kDomains) {
        const int hundredths = static_cast<int>(std::lround(100 * domain.weight)) * questions;
        quotas.at(indexOf(domain)) = hundredths / 100;
        remainders.at(indexOf(domain)) = hundredths % 100;
    }
    for (int left = questions - std::ranges::fold_left(quotas, 0, std::plus()); left > 0; --left) {
        auto* largest = std::ranges::max_element(remainders);
        ++quotas.at(largest - remainders.begin());
        *largest = -1;
    }
    return quotas;
}

std::vector<Entries> reservedForms(const Library& library)
{
    // In each objective, the lowest hashes. A change to the bank then changes the forms as little as it can.
    ByDomain<std::vector<std::pair<std::uint32_t, const Entry*>>> hashed;
    for (const Entry& entry : library.entries()) {
        if (entry.drill == nullptr && !entry.order && !entry.own()) {
            hashed.at(indexOf(*entry.domain)).emplace_back(stableHash(entry.id), &entry);
        }
    }
    const ByDomain<int> quotas = domainQuotas(kFullExamQuestions);
    std::vector<Entries> forms(kReservedForms);
    for (std::size_t domain = 0; domain < quotas.size(); ++domain) {
        const int wanted = kReservedForms * quotas[domain];
        if (std::ssize(hashed[domain]) < 2 * static_cast<std::ptrdiff_t>(wanted)) {
            return {};
        }
        std::ranges::sort(hashed[domain]);
        auto candidates = hashed[domain] | std::views::values | std::ranges::to<Entries>();
        candidates = acrossObjectives(candidates);
        for (int at = 0; at < wanted; ++at) {
            forms[at / quotas[domain]].push_back(candidates[at]);
        }
    }
    return forms;
}

int ExamOptions::minutes() const
{
    return static_cast<int>(
        std::lround(kFullExamMinutes * questions * (100 + extraTimePercent) / (100.0 * kFullExamQuestions)));
}

Exam setExam(const StudyRecord& record, const ExamOptions& options, std::uint32_t seed)
{
    Exam exam{.form = options.questions == kFullExamQuestions ? record.nextForm() : 0, .seed = seed};
    Entries questions =
        exam.form > 0 ? record.forms().at(exam.form - 1) : drawByDomain(record, domainQuotas(options.questions), seed);
    std::ranges::shuffle(questions, std::mt19937(seed));
    for (const Entry* entry : questions) {
        exam.items.push_back({entry->id, entry->domain});
        exam.seenBefore += record.card(*entry).seen() ? 1 : 0;
    }
    exam.allowedMillis =
        std::int64_t{60'000} * ExamOptions{static_cast<int>(questions.size()), options.extraTimePercent}.minutes();
    return exam;
}

} // namespace app
