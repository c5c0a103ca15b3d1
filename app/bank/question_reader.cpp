#include "app/bank/question_reader.h"

#include "app/bank/item_rules.h"
#include "app/lab/scenario_table.h"
#include "app/toml_fields.h"
#include "sim/error.h"
#include "sim/limits.h"
#include "sim/text.h"
#include "sim/train/layout.h"

#include <algorithm>
#include <ranges>

namespace app {
namespace {

struct Setting {
    QDir folder;
    Rules rules;

    /// A text that is required under rules as strict as `loosest`.
    [[nodiscard]] std::string text(const TomlFields& table, const char* key, Rules loosest = Rules::BuiltIn) const
    {
        return rules <= loosest ? table.text(key) : table.optionalText(key);
    }
};

std::string readId(const TomlFields& table)
{
    std::string id = table.text("id");
    if (!isId(id)) {
        table.fail("id", "an id holds only lower-case letters, digits and hyphens");
    }
    return id;
}

/// A question from someone else must not make Headroom open a path of their choosing.
void refusePaths(const TomlFields& table)
{
    for (const auto& [id, whole] :
         {std::pair(sim::FieldId::Model, "model_config"), std::pair(sim::FieldId::Workload, "workload_rows")}) {
        const sim::Field& field = sim::field(id);
        if (table.has(field.key) && !table.has(whole)) {
            try {
                std::ignore = field.with({}, table.asTyped(field.key));
            } catch (const sim::InputError&) {
                table.fail(
                    field.key,
                    std::string("this is not built in, and a question or lesson of your own opens no other file; "
                                "put the file's text in ") +
                        whole);
            }
        }
    }
}

Option readOption(const TomlFields& table, const std::optional<Situation>& situation, const Setting& setting)
{
    table.allowOnly({"id", "text", "why", "correct", "change", "no_slider", "expect"});
    Option option{.id = readId(table),
                  .text = setting.text(table, "text", Rules::Own),
                  .why = setting.text(table, "why"),
                  .correct = table.flag("correct").value_or(false),
                  .noSlider = table.optionalText("no_slider"),
                  .claims = readClaims(table)};
    if (situation) {
        option.after = readScenario(table, "change", *situation, setting.folder, setting.rules);
        if (option.after ? table.has("no_slider") : setting.rules == Rules::BuiltIn && !table.has("no_slider")) {
            table.fail("change", "an option has either a change or a no_slider that says why it has none");
        }
        if (option.after && setting.rules != Rules::Draft &&
            sim::differences(situation->scenario, *option.after).empty()) {
            table.fail("change", "this changes nothing in the scenario");
        }
    } else if (table.has("change")) {
        table.fail("change", "this needs a scenario in the question");
    }
    if (table.has("expect") && !option.after) {
        table.fail("expect", "this needs a change to check");
    }
    return option;
}

/// Without the blank lines around it, but with its first line's indentation.
std::string readExhibit(const TomlFields& table)
{
    const std::string text = table.optionalText("exhibit");
    const std::size_t first = text.find_first_not_of('\n');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \n") + 1 - first);
}

const TrapKind* readTrapKind(const TomlFields& table)
{
    static const std::vector<std::string> ids = [] {
        return kTrapKinds | std::views::transform(&TrapKind::id) | std::ranges::to<std::vector<std::string>>();
    }();
    const auto index = table.choice("trap_kind", ids);
    return index ? &kTrapKinds.at(*index) : nullptr;
}

std::map<std::string, std::string> readExemptions(const TomlFields& owner)
{
    std::map<std::string, std::string> rules;
    if (const auto table = owner.table("exempt")) {
        table->allowOnly(itemRuleNames());
        for (const std::string& rule : table->keys()) {
            rules[rule] = table->text(rule);
        }
    }
    return rules;
}

const Domain* readDomain(const TomlFields& table)
{
    const Domain* named = domainNamed(table.optionalText("domain"));
    if (table.has("domain") && named == nullptr) {
        table.fail("domain", sim::inQuotes(table.text("domain")) + " is not one of the exam's domains");
    }
    if (!table.has("objective")) {
        return named;
    }
    const Domain* domain = domainOf(table.text("objective"));
    if (domain == nullptr) {
        table.fail("objective", sim::inQuotes(table.text("objective")) + " is not one of the exam's objectives");
    }
    if (named != nullptr && named != domain) {
        table.fail("domain", "the objective belongs to another domain");
    }
    return domain;
}

std::vector<std::string> readOwnSources(const TomlFields& table, Rules rules)
{
    std::vector<std::string> sources = table.texts("sources");
    if (rules != Rules::Draft && !std::ranges::all_of(sources, isWebAddress)) {
        table.fail("sources", "each source is a web address, starting with https:// or http://");
    }
    return sources;
}

} // namespace

Claims readClaims(const TomlFields& owner)
{
    const auto table = owner.table("expect");
    if (!table) {
        return {};
    }
    table->allowOnly({"fits", "allowed", "memory", "speed", "latency", "first_token"});
    const auto trend = [&](const char* key) {
        const auto index = table->choice(key, {kTrendNames.begin(), kTrendNames.end()});
        return index ? std::optional(static_cast<Trend>(*index)) : std::nullopt;
    };
    return {table->flag("fits"), table->flag("allowed"), trend("memory"),
            trend("speed"),      trend("latency"),       trend("first_token")};
}

std::optional<sim::Scenario> readScenario(const TomlFields& owner, const char* key, const Situation& base,
                                          const QDir& folder, Rules rules)
{
    const auto table = owner.table(key);
    if (!table) {
        return std::nullopt;
    }
    if (rules != Rules::BuiltIn) {
        refusePaths(*table);
    }
    sim::Scenario scenario = applyTable(base.scenario, *table, folder);
    if (rules == Rules::Draft) {
        return scenario;
    }
    if (const auto problem = base.focus == Focus::Training ? sim::layoutProblem(scenario) : sim::tpProblem(scenario)) {
        owner.fail(key, *problem);
    }
    return scenario;
}

std::optional<Situation> readSituation(const TomlFields& table, const QDir& folder, Rules rules)
{
    if (!table.has("scenario")) {
        for (const char* key : {"focus", "fixed", "expect"}) {
            if (table.has(key)) {
                table.fail(key, "this needs a scenario");
            }
        }
        return std::nullopt;
    }
    const auto focus = table.choice("focus", {kFocusNames.begin(), kFocusNames.end()});
    Situation situation{.focus = static_cast<Focus>(focus.value_or(0))};
    situation.scenario = readScenario(table, "scenario", situation, folder, rules).value_or(situation.scenario);
    if (const auto fixed = table.table("fixed")) {
        for (const std::string& key : fixed->keys()) {
            const sim::Field* field = sim::findField(key);
            if (field == nullptr) {
                fixed->fail(key, "a scenario has no such setting");
            }
            situation.fixed[field->id] = fixed->text(key);
        }
    }
    return situation;
}

bool isId(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

bool isWebAddress(std::string_view text)
{
    return text.starts_with("https://") || text.starts_with("http://");
}

std::vector<std::string> readSources(const TomlFields& table)
{
    std::vector<std::string> sources = table.texts("sources");
    if (sources.empty() ||
        !std::ranges::all_of(sources, [](const std::string& source) { return source.starts_with("https://"); })) {
        table.fail("sources", "this must list at least one address, each starting with https://");
    }
    return sources;
}

QDate readReviewDate(const TomlFields& table)
{
    const toml::date date = table.date("reviewed");
    return {date.year, date.month, date.day};
}

Question readQuestion(const TomlFields& table, const QDir& folder, Rules rules)
{
    static const std::vector<std::string> keys{
        "id",         "objective", "domain",    "category", "title",       "difficulty", "order",    "stem",
        "exhibit",    "trap",      "trap_kind", "exempt",   "explanation", "sources",    "reviewed", "twin",
        "keep_order", "literal",   "scenario",  "focus",    "fixed",       "expect",     "option"};
    static const std::vector<std::string> difficulties(kDifficulties.begin(), kDifficulties.end());
    table.allowOnly(keys);
    const Setting setting{folder, rules};
    const bool own = rules != Rules::BuiltIn;
    Question question{.id = readId(table),
                      .objective = setting.text(table, "objective"),
                      .domain = readDomain(table),
                      .difficulty = difficulties.at(table.choice("difficulty", difficulties).value_or(1)),
                      .order = table.number("order"),
                      .stem = setting.text(table, "stem", Rules::Own),
                      .exhibit = readExhibit(table),
                      .trap = setting.text(table, "trap"),
                      .trapKind = readTrapKind(table),
                      .explanation = setting.text(table, "explanation"),
                      .sources = own ? readOwnSources(table, rules) : readSources(table),
                      .reviewed = own && !table.has("reviewed") ? QDate() : readReviewDate(table),
                      .twin = table.optionalText("twin"),
                      .situation = readSituation(table, folder, rules),
                      .keysTogether = readClaims(table),
                      .exempt = readExemptions(table),
                      .keepOrder = table.flag("keep_order").value_or(false),
                      .literal = table.flag("literal").value_or(false),
                      .own = own,
                      .title = table.optionalText("title"),
                      .category = table.optionalText("category")};
    const std::vector<TomlFields> options = table.tables("option");
    if (options.size() < 2 || options.size() > kMostOptions) {
        table.fail("option", "a question has 2 to 9 options");
    }
    question.options.reserve(options.size());
    for (const TomlFields& each : options) {
        Option option = readOption(each, question.situation, setting);
        if (std::ranges::contains(question.options, option.id, &Option::id)) {
            each.fail("id", "another option of this question has the same id");
        }
        question.options.push_back(std::move(option));
    }
    const auto keyCount = std::ranges::count(question.options, true, &Option::correct);
    if (!own && (keyCount == 0 || keyCount == std::ssize(options))) {
        table.fail("option", "at least one option must be correct, and at least one wrong");
    }
    if (rules == Rules::Own && keyCount == 0) {
        table.fail("option", "at least one option must be correct");
    }
    return question;
}

} // namespace app
