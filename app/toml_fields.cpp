#include "app/toml_fields.h"

#include "app/files.h"
#include "sim/error.h"
#include "sim/text.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace app {

toml::table parseToml(std::string_view text)
{
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw sim::InputError(
            fmt::format("line {} is not valid TOML ({})", error.source().begin.line, error.description()));
    }
}

std::string tomlText(const toml::node& value)
{
    std::ostringstream text;
    if (const toml::table* table = value.as_table()) {
        toml::table flat = *table;
        flat.is_inline(true);
        text << toml::toml_formatter(flat, toml::format_flags::allow_unicode_strings);
    } else {
        text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    }
    return text.str();
}

std::string tomlText(const std::string& value)
{
    const bool needsNoEscape =
        std::ranges::all_of(value, [](char each) { return each >= ' ' && each <= '~' && each != '"' && each != '\\'; });
    return needsNoEscape ? '"' + value + '"' : tomlText(toml::value<std::string>(value));
}

std::string inlineTable(const std::vector<std::string>& pairs)
{
    return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

toml::table parseShallow(std::string_view text)
{
    constexpr int kDeepest = 32;
    static const QRegularExpression deepKey(
        QString(R"((?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){%1})").arg(kDeepest));
    if (std::ranges::count(text, '.') >= kDeepest && toQt(text).contains(deepKey)) {
        throw sim::InputError("line 1 starts a table with a key of over " + std::to_string(kDeepest) + " dotted parts");
    }
    return parseToml(text);
}

void TomlFields::allowOnly(const std::vector<std::string>& allowed) const
{
    for (const std::string& key : keys()) {
        if (!std::ranges::contains(allowed, key)) {
            fail(key, "this key is unknown; the keys here are " + sim::listed(allowed, "and"));
        }
    }
}

std::vector<std::string> TomlFields::keys() const
{
    std::vector<std::string> names;
    for (const auto& [key, value] : *m_table) {
        names.emplace_back(key.str());
    }
    return names;
}

template <typename Value>
std::optional<Value> TomlFields::typed(std::string_view key, const char* kind) const
{
    const std::optional<Value> value = (*m_table)[key].value_exact<Value>();
    if (!value && has(key)) {
        fail(key, fmt::format("this must be {}", kind));
    }
    return value;
}

const toml::array* TomlFields::list(std::string_view key, toml::node_type type, const char* kind) const
{
    static const toml::array none;
    const toml::array* items = has(key) ? m_table->get_as<toml::array>(key) : &none;
    if (items == nullptr || (!items->empty() && !items->is_homogeneous(type))) {
        fail(key, fmt::format("this must be a list of {}", kind));
    }
    return items;
}

std::string TomlFields::text(std::string_view key) const
{
    std::string value = typed<std::string>(key, "text in quotes").value_or("");
    if (value.find_first_not_of(" \t\r\n") == std::string::npos) {
        fail(key, has(key) ? "this is empty" : "this is missing");
    }
    return value;
}

std::string TomlFields::asTyped(std::string_view key) const
{
    const auto node = (*m_table)[key];
    if (node.is_boolean()) {
        return node.value_or(false) ? "on" : "off";
    }
    return node.is_number() ? fmt::to_string(node.value_or(HUGE_VAL)) : text(key);
}

std::vector<std::string> TomlFields::texts(std::string_view key) const
{
    std::vector<std::string> values;
    for (const toml::node& item : *list(key, toml::node_type::string, "texts")) {
        values.push_back(item.as_string()->get());
    }
    return values;
}

std::optional<std::size_t> TomlFields::choice(std::string_view key, const std::vector<std::string>& choices) const
{
    if (!has(key)) {
        return std::nullopt;
    }
    const std::string value = text(key);
    const auto found =
        std::ranges::find_if(choices, [&](const std::string& each) { return sim::sameIgnoringCase(each, value); });
    if (found == choices.end()) {
        fail(key, sim::inQuotes(value) + " is not one of " + sim::listed(choices));
    }
    return found - choices.begin();
}

std::optional<bool> TomlFields::flag(std::string_view key) const
{
    return typed<bool>(key, "true or false");
}

std::optional<std::int64_t> TomlFields::number(std::string_view key) const
{
    return typed<std::int64_t>(key, "a whole number");
}

toml::date TomlFields::date(std::string_view key) const
{
    const auto value = typed<toml::date>(key, "a date without quotes, such as 2027-01-31");
    if (!value) {
        fail(key, "this is missing");
    }
    return *value;
}

std::optional<TomlFields> TomlFields::table(std::string_view key) const
{
    if (const toml::table* inner = m_table->get_as<toml::table>(key)) {
        return TomlFields(*inner);
    }
    if (has(key)) {
        fail(key, "this must be a table, such as { key = value }");
    }
    return std::nullopt;
}

std::vector<TomlFields> TomlFields::tables(std::string_view key) const
{
    std::vector<TomlFields> values;
    for (const toml::node& item : *list(key, toml::node_type::table, "tables")) {
        values.emplace_back(*item.as_table());
    }
    return values;
}

void TomlFields::fail(std::string_view key, const std::string& problem) const
{
    const toml::node* place = has(key) ? m_table->get(key) : m_table;
    throw sim::InputError(fmt::format("line {}, {}: {}", place->source().begin.line, sim::inQuotes(key), problem));
}

} // namespace app
