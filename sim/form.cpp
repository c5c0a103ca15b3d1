#include "sim/form.h"

#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sim {

Form::Form(std::span<const FormField> fields, FormValues values) : m_fields(fields), m_values(std::move(values))
{
    std::vector<std::string> keys;
    for (const FormField& field : fields) {
        keys.emplace_back(field.key);
        m_values.try_emplace(field.key, field.initial);
    }
    for (const auto& [key, value] : m_values) {
        if (!std::ranges::contains(keys, key)) {
            throw InputError(fmt::format("{} is not one of {}", inQuotes(key), listed(keys)));
        }
    }
}

std::string Form::text(const char* key) const
{
    constexpr const char* kSpaces = " \t\r\n";
    const std::string& typed = m_values.at(key);
    const std::size_t first = typed.find_first_not_of(kSpaces);
    if (first == std::string::npos) {
        fail(key, "it is empty");
    }
    return typed.substr(first, typed.find_last_not_of(kSpaces) + 1 - first);
}

Count Form::count(const char* key, Count least, Count most) const
{
    const std::string typed = text(key);
    try {
        return parseCount(typed, least, most);
    } catch (const InputError& error) {
        fail(key, error.what());
    }
}

double Form::decimal(const char* key, double least, double most) const
{
    const std::string typed = text(key);
    const char* end = typed.data() + typed.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(typed.data(), end, value);
    const bool inRange = value >= least && value <= most; // NaN is not.
    if (error != std::errc() || stop != end || !inRange) {
        fail(key, fmt::format("{} is not a number from {} to {}, with a point for decimals and no commas",
                              inQuotes(typed), least, most));
    }
    return value;
}

void Form::fail(const char* key, const std::string& problem) const
{
    const auto field = std::ranges::find(m_fields, std::string_view(key), &FormField::key);
    throw InputError(fmt::format("{}: {}", field->label, problem));
}

} // namespace sim
