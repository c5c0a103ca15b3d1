#include "sim/field_makers.h"

#include <cmath>

namespace sim {

std::vector<std::string> doublings(Count first, Count last)
{
    std::vector<std::string> stops;
    for (Count value = first; value <= last; value *= 2) {
        stops.push_back(formatCount(value));
    }
    return stops;
}

std::vector<std::string> halfDoublings(Count first, Count last)
{
    std::vector<std::string> stops;
    for (Count value = first; value <= last; value *= 2) {
        stops.push_back(formatCount(value));
        if (value > 1 && value < last) {
            stops.push_back(formatCount(value + value / 2));
        }
    }
    return stops;
}

Field countField(Field field, Count Scenario::* member, Count most)
{
    field.get = [=](const Scenario& s) { return formatCount(s.*member); };
    field.stored = [=](const Scenario& s) { return std::to_string(s.*member); };
    field.copy = copier(member);
    field.set = [=](Scenario& s, std::string_view text) { s.*member = parseCount(text, 1, most); };
    if (!field.stops.empty()) {
        field.position = [=](const Scenario& s) { return std::log(real(s.*member)); };
    }
    return field;
}

Field switchField(Field field, bool Scenario::* member)
{
    field.stops = {"off", "on"};
    field = choiceField(std::move(field), member);
    field.set = [=, setByName = field.set](Scenario& s, std::string_view text) {
        if (sameIgnoringCase(text, "true") || sameIgnoringCase(text, "false")) {
            s.*member = sameIgnoringCase(text, "true");
        } else {
            setByName(s, text);
        }
    };
    return field;
}

} // namespace sim
