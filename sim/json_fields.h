#pragma once

#include "sim/units.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sim {

/// Throws an InputError that names the line at fault.
nlohmann::json parseJson(std::string_view text);

/// Checked access to one JSON object. Each failure is an InputError that names the field.
/// A key whose value is null counts as absent, except for `has`.
class JsonFields {
public:
    explicit JsonFields(const nlohmann::json& object, std::string prefix = {});

    [[nodiscard]] bool has(const char* key) const;
    /// There, and neither null nor an empty list or object.
    [[nodiscard]] bool filled(const char* key) const;
    [[nodiscard]] Count size(const char* key, Count most) const;
    [[nodiscard]] std::optional<Count> number(const char* key, Count least, Count most) const;
    [[nodiscard]] double decimal(const char* key, double least, double most) const;
    [[nodiscard]] bool flag(const char* key, bool otherwise = false) const;
    [[nodiscard]] std::string text(const char* key) const;
    [[nodiscard]] std::vector<std::string> texts(const char* key) const;
    [[nodiscard]] std::vector<Count> numbers(const char* key) const;
    [[nodiscard]] std::optional<JsonFields> object(const char* key) const;
    [[nodiscard]] std::vector<JsonFields> objects(const char* key) const;

    [[noreturn]] void fail(const char* key, const std::string& problem) const;

private:
    [[nodiscard]] const nlohmann::json* find(const char* key) const;
    template <typename Value>
    [[nodiscard]] Value typed(const char* key, const char* kind, Value otherwise) const;

    const nlohmann::json* m_object;
    std::string m_prefix;
};

} // namespace sim
