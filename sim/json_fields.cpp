#include "sim/json_fields.h"

#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace sim {
namespace {

/// Python's json module writes three bare words that JSON lacks. They become text, which no size or rate may be.
std::string withPythonConstantsQuoted(std::string_view text)
{
    constexpr std::array<std::string_view, 3> kWords{"NaN", "Infinity", "-Infinity"};
    const std::span words(kWords);
    std::string json;
    bool inText = false;
    while (!text.empty()) {
        const auto word = std::ranges::find_if(words, [&](auto each) { return !inText && text.starts_with(each); });
        if (word != words.end()) {
            json += fmt::format("\"{}\"", *word);
            text.remove_prefix(word->size());
            continue;
        }
        inText = inText != (text.front() == '"');
        const std::string_view unit = text.substr(0, text.front() == '\\' ? 2 : 1);
        json += unit;
        text.remove_prefix(unit.size());
    }
    return json;
}

} // namespace

nlohmann::json parseJson(std::string_view text)
{
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw InputError("the file is empty");
    }
    // Copying and writing JSON recurse, so a deep enough file would overflow the stack.
    const auto limitDepth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        constexpr int kMostDepth = 64;
        if (depth > kMostDepth) {
            throw InputError(fmt::format("the JSON is nested more than {} deep", kMostDepth));
        }
        return true;
    };
    const std::string json = withPythonConstantsQuoted(text);
    try {
        return nlohmann::json::parse(json, limitDepth);
    } catch (const nlohmann::json::parse_error& error) {
        const auto line = std::ranges::count(json.substr(0, error.byte - 1), '\n') + 1;
        throw InputError(error.byte > json.size() ? fmt::format("the JSON is cut short at line {}", line)
                                                  : fmt::format("line {} is not valid JSON", line));
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError("it holds a number too large to read");
    }
}

JsonFields::JsonFields(const nlohmann::json& object, std::string prefix)
    : m_object(&object), m_prefix(std::move(prefix))
{
}

bool JsonFields::has(const char* key) const
{
    return m_object->contains(key);
}

bool JsonFields::filled(const char* key) const
{
    const nlohmann::json* value = find(key);
    return value != nullptr && !value->empty();
}

Count JsonFields::size(const char* key, Count most) const
{
    const std::optional<Count> value = number(key, 1, most);
    if (!value) {
        fail(key, "is missing");
    }
    return *value;
}

std::optional<Count> JsonFields::number(const char* key, Count least, Count most) const
{
    const nlohmann::json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    const double number = value->is_number() ? value->get<double>() : NAN;
    if (number != std::floor(number) || number < real(least) || number > real(most)) {
        fail(key,
             fmt::format("is {}; it must be a whole number from {} to {}",
                         value->is_number() ? value->dump() : "not a number", formatCount(least), formatCount(most)));
    }
    return static_cast<Count>(number);
}

double JsonFields::decimal(const char* key, double least, double most) const
{
    const double value = typed(key, "a number", std::nan(""));
    if (std::isnan(value) || value < least || value > most) {
        fail(key,
             std::isnan(value) ? "is missing" : fmt::format("is {}; it must be from {} to {}", value, least, most));
    }
    return value;
}

template <typename Value>
Value JsonFields::typed(const char* key, const char* kind, Value otherwise) const
{
    const nlohmann::json* value = find(key);
    try {
        return value == nullptr ? std::move(otherwise) : value->get<Value>();
    } catch (const nlohmann::json::type_error&) {
        fail(key, fmt::format("must be {}", kind));
    }
}

bool JsonFields::flag(const char* key, bool otherwise) const
{
    return typed(key, "true or false", otherwise);
}

std::string JsonFields::text(const char* key) const
{
    return typed<std::string>(key, "text", {});
}

std::vector<std::string> JsonFields::texts(const char* key) const
{
    return typed<std::vector<std::string>>(key, "a list of names", {});
}

std::vector<Count> JsonFields::numbers(const char* key) const
{
    return typed<std::vector<Count>>(key, "a list of whole numbers", {});
}

std::optional<JsonFields> JsonFields::object(const char* key) const
{
    const nlohmann::json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (!value->is_object()) {
        fail(key, "must be an object");
    }
    return JsonFields(*value, fmt::format("{}{}.", m_prefix, key));
}

std::vector<JsonFields> JsonFields::objects(const char* key) const
{
    const nlohmann::json* list = find(key);
    if (list == nullptr || !list->is_array()) {
        fail(key, "must be a list");
    }
    std::vector<JsonFields> all;
    for (const nlohmann::json& value : *list) {
        all.emplace_back(value, fmt::format("{}{}[{}].", m_prefix, key, all.size()));
    }
    return all;
}

void JsonFields::fail(const char* key, const std::string& problem) const
{
    throw InputError(fmt::format("\"{}{}\" {}", m_prefix, key, problem));
}

const nlohmann::json* JsonFields::find(const char* key) const
{
    const auto found = m_object->find(key);
    return found == m_object->end() || found->is_null() ? nullptr : &*found;
}

} // namespace sim
