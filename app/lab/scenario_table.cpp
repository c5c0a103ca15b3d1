#include "app/lab/scenario_table.h"

#include "app/files.h"
#include "app/lab/settings.h"
#include "app/lab/workload_file.h"
#include "app/toml_fields.h"
#include "sim/custom_gpu.h"
#include "sim/model/config.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace app {
namespace {

using sim::FieldId;

constexpr std::int64_t kFormat = 1;
constexpr const char* kFormatKey = "headroom_scenario";

/// The key that holds a field's whole value, beside the key that holds its name; empty for most fields.
std::string wholeKey(FieldId id)
{
    switch (id) {
    case FieldId::Model:
        return "model_config";
    case FieldId::Gpu:
        return "custom_gpu";
    case FieldId::Workload:
        return "workload_rows";
    default:
        return {};
    }
}

/// Runs `apply`, and puts the key's line and name before the message of its InputError.
template <typename Apply>
void applyAt(const TomlFields& table, const std::string& key, Apply apply)
{
    try {
        apply();
    } catch (const sim::InputError& error) {
        table.fail(key, error.what());
    }
}

void applyWhole(sim::Scenario& scenario, const sim::Field& field, const TomlFields& table)
{
    const std::string key = wholeKey(field.id);
    if (const auto figures = field.id == FieldId::Gpu ? table.table(key) : std::nullopt) {
        sim::FormValues values;
        for (const std::string& each : figures->keys()) {
            values[each] = figures->asTyped(each);
        }
        applyAt(table, key, [&] { scenario.gpu = sim::customGpu(values); });
        return;
    }
    const std::string name = table.text(field.key);
    const std::string text = table.text(key);
    applyAt(table, key, [&] {
        if (field.id == FieldId::Model) {
            scenario.setModel(sim::parseConfig(text, name));
        } else {
            scenario.workload = sim::Workload::fromList(name, parseWorkload(text));
        }
    });
}

} // namespace

toml::table scenarioTable(const sim::Scenario& scenario)
{
    toml::table table{{kFormatKey, kFormat}};
    for (const sim::Field& field : sim::fields()) {
        // These two follow other settings until they are set.
        if ((field.id == FieldId::Block && !scenario.block) || (field.id == FieldId::Gpus && !scenario.gpuCount)) {
            continue;
        }
        const std::string value = field.stored(scenario);
        bool whole = false;
        if (const qint64 number = toQt(value).toLongLong(&whole); whole && wholeKey(field.id).empty()) {
            table.insert(field.key, std::int64_t{number});
        } else {
            table.insert(field.key, value);
        }
    }
    if (!std::ranges::contains(sim::models(), scenario.model)) {
        table.insert(wholeKey(FieldId::Model), sim::configText(scenario.model));
    }
    if (!std::ranges::contains(sim::gpus(), scenario.gpu)) {
        const sim::FormValues values = sim::formValues(scenario.gpu);
        toml::table figures;
        figures.insert(values.begin(), values.end());
        table.insert(wholeKey(FieldId::Gpu), std::move(figures));
        table.erase("gpu");
    }
    if (scenario.workload.list) {
        std::string rows;
        for (const sim::RequestLengths& each : *scenario.workload.list) {
            fmt::format_to(std::back_inserter(rows), "{},{}\n", each.input, each.output);
        }
        table.insert(wholeKey(FieldId::Workload), std::move(rows));
    }
    return table;
}

sim::Scenario applyTable(sim::Scenario scenario, const TomlFields& table, const QDir& folder)
{
    if (table.number(kFormatKey).value_or(kFormat) > kFormat) {
        table.fail(kFormatKey, "this file is from a newer Headroom; update this one to read it");
    }
    auto keys = sim::fields() | std::views::transform(&sim::Field::key) | std::ranges::to<std::vector<std::string>>();
    keys.insert(keys.end(),
                {wholeKey(FieldId::Model), wholeKey(FieldId::Gpu), wholeKey(FieldId::Workload), kFormatKey});
    table.allowOnly(keys);
    for (const sim::Field& field : sim::fields()) {
        if (table.has(wholeKey(field.id))) {
            applyWhole(scenario, field, table);
        } else if (table.has(field.key)) {
            const std::string value = table.asTyped(field.key);
            applyAt(table, field.key, [&] { applySetting(scenario, field.id, value, folder); });
        }
    }
    return scenario;
}

std::string changesAsToml(const sim::Scenario& before, const sim::Scenario& after)
{
    const toml::table old = scenarioTable(before);
    const toml::table all = scenarioTable(after);
    const auto textAt = [](const toml::table& table, const std::string& key) {
        return table.contains(key) ? tomlText(*table.get(key)) : std::string();
    };
    std::vector<std::string> pairs;
    for (const sim::Field& field : sim::fields()) {
        const std::string whole = wholeKey(field.id);
        const bool setByModel = field.id == FieldId::Weights && before.model != after.model;
        if (!setByModel && textAt(old, field.key) == textAt(all, field.key) &&
            textAt(old, whole) == textAt(all, whole)) {
            continue;
        }
        if (all.contains(field.key) || whole.empty()) {
            pairs.push_back(field.key + " = " +
                            (all.contains(field.key) ? textAt(all, field.key) : tomlText(field.stored(after))));
        }
        if (all.contains(whole)) {
            pairs.push_back(whole + " = " + textAt(all, whole));
        }
    }
    return inlineTable(pairs);
}

} // namespace app
