#include "sim/serve/serving_fields.h"

#include "sim/field_makers.h"

#include <fmt/format.h>

#include <cmath>

namespace sim {
namespace {

constexpr double kLeastRate = 0.001;
constexpr double kMostRate = 1e6;
constexpr Count kMostSeed = (Count{1} << 53) - 1; // The largest whole number that JSON carries.
constexpr std::string_view kFullQueue = "full";

Field workloadField()
{
    Field field{FieldId::Workload, "workload", "Workload",
                "The lengths of requests: sharegpt (long), alpaca (short), or a CSV file of them"};
    for (const Workload& workload : Workload::builtIn()) {
        field.stops.push_back(workload.name);
    }
    field.get = [](const Scenario& s) { return s.workload.name; };
    field.stored = field.get;
    field.copy = copier(&Scenario::workload);
    field.set = [names = field.stops](Scenario& s, std::string_view text) {
        for (const Workload& workload : Workload::builtIn()) {
            if (sameIgnoringCase(workload.name, text)) {
                s.workload = workload;
                return;
            }
        }
        throw InputError(inQuotes(text) + " is neither a file nor one of " + listed(names));
    };
    return field;
}

double parseRate(std::string_view text)
{
    try {
        if (const double rate = parsePositive(text, kMostRate); rate >= kLeastRate) {
            return rate;
        }
        throw InputError(fmt::format("{} is not a rate of at least {}", inQuotes(text), kLeastRate));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}, or {}", error.what(), kFullQueue));
    }
}

Field rateField()
{
    Field field{FieldId::Rate,
                "rate",
                "Requests a second",
                "The mean rate of random (Poisson) arrivals, or full to keep the queue full",
                {"0.25", "0.5", "1", "2", "4", "8", "16", "32", "64", "128", std::string(kFullQueue)}};
    field.get = [](const Scenario& s) { return s.rate ? fmt::to_string(*s.rate) : std::string(kFullQueue); };
    field.stored = field.get;
    field.copy = copier(&Scenario::rate);
    field.set = [](Scenario& s, std::string_view text) {
        s.rate = sameIgnoringCase(text, kFullQueue) ? std::nullopt : std::optional(parseRate(text));
    };
    field.position = [](const Scenario& s) { return std::log(s.rate.value_or(kMostRate * 2)); };
    return field;
}

Field fromZeroField(Field field, Count Scenario::* member, Count most)
{
    field = countField(std::move(field), member, most);
    field.set = [=](Scenario& s, std::string_view text) { s.*member = parseCount(text, 0, most); };
    if (field.position) {
        field.position = [=](const Scenario& s) { return std::log1p(real(s.*member)); };
    }
    return field;
}

} // namespace

std::vector<Field> servingFields()
{
    using Id = FieldId;
    return {
        choiceField({Id::Allocator,
                     "allocator",
                     "Allocator",
                     "How a request gets KV slots: reserve-max, reserve-pow2, reserve-exact or paged",
                     {"Reserve the maximum", "Reserve a power of two", "Reserve the exact length", "Paged"}},
                    &Scenario::allocator, {"reserve-max", "reserve-pow2", "reserve-exact", "paged"}),
        choiceField({Id::Batching,
                     "batching",
                     "Batching",
                     "continuous: requests join in any step; static: only once the whole batch has ended",
                     {"continuous", "static"}},
                    &Scenario::batching),
        workloadField(),
        rateField(),
        fromZeroField({Id::SharedPrefix,
                       "shared_prefix",
                       "Shared prefix",
                       "Tokens at the start of a prompt that are the same in every request",
                       {"0", "16", "32", "64", "128", "256", "512", "1,024"}},
                      &Scenario::sharedPrefix, kMostTokens),
        fromZeroField({Id::Seed, "seed", "Seed", "The same seed gives the same traffic"}, &Scenario::seed, kMostSeed),
    };
}

} // namespace sim
