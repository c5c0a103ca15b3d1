#pragma once

#include "sim/units.h"

#include <map>
#include <span>
#include <string>

namespace sim {

/// One line of a form.
struct FormField {
    const char* key; ///< In files.
    const char* label;
    const char* initial;
};

/// What was typed, by key. A key that is left out has its initial value.
using FormValues = std::map<std::string, std::string>;

/// Checked access to what was typed. Each failure is an InputError that starts with the field's label.
class Form {
public:
    /// Throws for a key that is not one of `fields`.
    Form(std::span<const FormField> fields, FormValues values);

    /// Without spaces around it, and not empty.
    [[nodiscard]] std::string text(const char* key) const;
    [[nodiscard]] Count count(const char* key, Count least, Count most) const;
    [[nodiscard]] double decimal(const char* key, double least, double most) const;

    [[noreturn]] void fail(const char* key, const std::string& problem) const;

private:
    std::span<const FormField> m_fields;
    FormValues m_values;
};

} // namespace sim
