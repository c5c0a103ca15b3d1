#pragma once

#include "app/bank/question.h"

#include <QDir>

namespace app {

class TomlFields;

/// How much a question must have.
enum class Rules {
    BuiltIn, ///< An objective, a trap, reasons and sources.
    Own,     ///< A stem, options and a key. Its scenario names no file.
    Draft,   ///< Only an id.
};

// The spellings in a file, in the order of `Focus` and `Trend`.
inline constexpr std::array kFocusNames{"memory", "speed", "latency", "first-token", "serving", "training"};
inline constexpr std::array kTrendNames{"lower", "same", "higher"};
inline constexpr std::array kDifficulties{"easy", "medium", "hard"};

bool isId(std::string_view text);
bool isWebAddress(std::string_view text);

/// One `[[question]]` table, with its figures not yet filled in. A model's path is relative to `folder`.
/// Throws an InputError that names the line and the key.
Question readQuestion(const TomlFields& table, const QDir& folder, Rules rules = Rules::BuiltIn);

// A lesson's step has these too.
/// The keys `scenario`, `focus` and `fixed`.
std::optional<Situation> readSituation(const TomlFields& table, const QDir& folder, Rules rules);
/// The situation's scenario with the change under `key`.
std::optional<sim::Scenario> readScenario(const TomlFields& owner, const char* key, const Situation& base,
                                          const QDir& folder, Rules rules);
/// The key `expect`.
Claims readClaims(const TomlFields& owner);

/// The keys `sources` and `reviewed`, which a primer has too.
std::vector<std::string> readSources(const TomlFields& table);
QDate readReviewDate(const TomlFields& table);

} // namespace app
