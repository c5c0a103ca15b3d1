#include "app/bank/check.h"

#include "app/bank/claims.h"
#include "app/bank/item_rules.h"
#include "app/bank/trial.h"
#include "sim/error.h"

#include <algorithm>
#include <ranges>

namespace app {

std::vector<std::string> faultsOf(const Question& question)
{
    std::vector<std::string> faults = itemFlaws(question);
    try {
        faults.append_range(contradictions(question) | std::views::as_rvalue);
        for (const Option& option : question.options) {
            std::ignore = outcomeOf(question, option); // What the reveal will show.
        }
    } catch (const sim::InputError& error) {
        faults.emplace_back(error.what());
    }
    return faults;
}

BankReport checkBank(const Bank& bank)
{
    BankReport report{.problems = bank.problems, .guessing = guessing(bank.questions)};
    for (const Question& question : bank.questions) {
        const std::vector<std::string> faults = faultsOf(question);
        report.passed += faults.empty() ? 1 : 0;
        for (const std::string& fault : faults) {
            report.problems.push_back({question.id, fault});
        }
    }
    report.problems.append_range(nearDuplicates(bank.questions) | std::views::as_rvalue);
    report.problems.append_range(guessingProblems(report.guessing) | std::views::as_rvalue);
    return report;
}

} // namespace app
