#include "app/bank/question_writer.h"

#include "app/bank/question_reader.h"
#include "app/lab/scenario_table.h"
#include "app/lines.h"
#include "app/toml_fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace app {
namespace {

struct Writer {
    std::string toml = "[[question]]";

    void value(std::string_view key, std::string_view written)
    {
        toml.append("\n").append(key).append(" = ").append(written);
    }

    void text(std::string_view key, const std::string& typed)
    {
        if (!trimmed(typed).empty()) {
            value(key, tomlText(typed));
        }
    }

    void flag(std::string_view key, bool on)
    {
        if (on) {
            value(key, "true");
        }
    }

    void table(std::string_view key, const std::vector<std::string>& pairs)
    {
        if (!pairs.empty()) {
            value(key, inlineTable(pairs));
        }
    }
};

std::vector<std::string> pairsOf(const Claims& claims)
{
    std::vector<std::string> pairs;
    for (const auto& [key, claim] : {std::pair("fits", claims.fits), std::pair("allowed", claims.allowed)}) {
        if (claim) {
            pairs.push_back(fmt::format("{} = {}", key, *claim));
        }
    }
    for (const auto& [key, claim] :
         {std::pair("memory", claims.memory), std::pair("speed", claims.speed), std::pair("latency", claims.latency),
          std::pair("first_token", claims.firstToken)}) {
        if (claim) {
            pairs.push_back(fmt::format(R"({} = "{}")", key, kTrendNames.at(std::to_underlying(*claim))));
        }
    }
    return pairs;
}

void writeSituation(Writer& out, const Question& question, const Situation& situation)
{
    out.flag("literal", question.literal);
    out.value("scenario", changesAsToml({}, situation.scenario));
    out.text("focus", kFocusNames.at(std::to_underlying(situation.focus)));
    std::vector<std::string> fixed;
    fixed.reserve(situation.fixed.size());
    for (const auto& [id, reason] : situation.fixed) {
        fixed.push_back(sim::field(id).key + " = " + tomlText(reason));
    }
    out.table("fixed", fixed);
    out.table("expect", pairsOf(question.keysTogether));
}

void writeOption(Writer& out, const Option& option, const std::optional<Situation>& situation)
{
    out.toml += "\n\n[[question.option]]";
    out.text("id", option.id);
    out.text("text", option.text);
    out.flag("correct", option.correct);
    out.text("why", option.why);
    if (situation && option.after) {
        out.value("change", changesAsToml(situation->scenario, *option.after));
        out.table("expect", pairsOf(option.claims));
    } else {
        out.text("no_slider", option.noSlider);
    }
}

} // namespace

std::string questionAsToml(const Question& question)
{
    Writer out;
    out.text("id", question.id);
    out.text("title", question.title);
    out.text("category", question.category);
    out.text("objective", question.objective);
    if (question.objective.empty() && question.domain != nullptr) {
        out.text("domain", std::string(question.domain->id));
    }
    out.text("difficulty", question.difficulty == "medium" ? "" : question.difficulty);
    if (question.order) {
        out.value("order", std::to_string(*question.order));
    }
    out.text("stem", question.stem);
    out.text("exhibit", question.exhibit);
    out.text("trap", question.trap);
    out.text("trap_kind", std::string(question.trapKind != nullptr ? question.trapKind->id : ""));
    out.text("explanation", question.explanation);
    if (!question.sources.empty()) {
        auto sources = question.sources |
                       std::views::transform([](const std::string& each) { return tomlText(each); }) |
                       std::ranges::to<std::vector<std::string>>();
        out.value("sources", fmt::format("[{}]", fmt::join(sources, ", ")));
    }
    if (question.reviewed.isValid()) {
        out.value("reviewed", question.reviewed.toString(Qt::ISODate).toStdString());
    }
    out.text("twin", question.twin);
    out.flag("keep_order", question.keepOrder);
    std::vector<std::string> exempt;
    exempt.reserve(question.exempt.size());
    for (const auto& [rule, reason] : question.exempt) {
        exempt.push_back(rule + " = " + tomlText(reason));
    }
    out.table("exempt", exempt);
    if (question.situation) {
        writeSituation(out, question, *question.situation);
    }
    for (const Option& option : question.options) {
        writeOption(out, option, question.situation);
    }
    return std::move(out.toml);
}

std::string freeOptionId(const std::vector<Option>& options)
{
    std::string id = "a";
    while (std::ranges::contains(options, id, &Option::id)) {
        ++id[0];
    }
    return id;
}

} // namespace app
