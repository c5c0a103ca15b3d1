#pragma once

#include "sim/error.h"
#include "sim/fields.h"
#include "sim/text.h"

// Each maker takes a field's id, words and stops, and adds the functions that read and write its member.
namespace sim {

constexpr Count kMostTokens = 1 << 24;
constexpr Count kMostRequests = 1 << 20;
constexpr Count kMostGpus = 1 << 10;

std::vector<std::string> doublings(Count first, Count last);
/// Doublings with a stop between each pair: 1, 2, 3, 4, 6, 8, 12 and so on.
std::vector<std::string> halfDoublings(Count first, Count last);

/// A whole number from 1 to `most`, on a logarithmic slider.
Field countField(Field field, Count Scenario::* member, Count most);

/// "off" or "on"; also reads "false" and "true".
Field switchField(Field field, bool Scenario::* member);

template <typename Value>
auto copier(Value Scenario::* member)
{
    return [=](const Scenario& from, Scenario& to) { to.*member = from.*member; };
}

/// The stops name the enumerators in order. `keys` are other spellings of them, for flags.
template <typename Enum>
Field choiceField(Field field, Enum Scenario::* member, std::vector<std::string> keys = {})
{
    if (keys.empty()) {
        keys = field.stops;
    }
    field.get = [=, names = field.stops](const Scenario& s) { return names.at(static_cast<std::size_t>(s.*member)); };
    field.stored = [=](const Scenario& s) { return keys.at(static_cast<std::size_t>(s.*member)); };
    field.copy = copier(member);
    field.set = [=, names = field.stops](Scenario& s, std::string_view text) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (sameIgnoringCase(keys[index], text) || sameIgnoringCase(names[index], text)) {
                s.*member = static_cast<Enum>(index);
                return;
            }
        }
        throw InputError(inQuotes(text) + " is not one of " + listed(keys));
    };
    return field;
}

/// A choice whose enumerators lie in order along a slider.
template <typename Enum>
Field sliderChoiceField(Field field, Enum Scenario::* member, std::vector<std::string> keys = {})
{
    field.position = [=](const Scenario& s) { return static_cast<double>(s.*member); };
    return choiceField(std::move(field), member, std::move(keys));
}

} // namespace sim
