#include "app/lessons/chart.h"

#include "app/bank/trial.h"
#include "app/lessons/lesson.h"
#include "sim/error.h"
#include "sim/limits.h"
#include "sim/measure/operation.h"
#include "sim/text.h"
#include "sim/train/explain.h"
#include "sim/train/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace app {
namespace {

bool isAboutMemory(const Situation& situation)
{
    return situation.focus == Focus::Memory || situation.focus == Focus::Training;
}

/// Throws InputError if the traffic cannot be served.
ChartBar barOf(const Situation& situation, const sim::Scenario& scenario)
{
    const auto stack = sim::stackOf(scenario, situation.use());
    if (!stack) {
        return {.figure = "not allowed"};
    }
    ChartBar bar;
    if (isAboutMemory(situation)) {
        bar = {.figure = sim::formatBytes(stack->total()), .limit = stack->usable / sim::kGib};
        for (const sim::Bytes part : stack->parts) {
            bar.values.push_back(part / sim::kGib);
        }
        return bar;
    }
    const Pace pace = paceOf(situation, scenario);
    if (!pace.runs) {
        return {.figure = "does not fit"};
    }
    if (situation.focus == Focus::FirstToken) {
        return {.values = {pace.firstTokenSeconds}, .figure = sim::formatSeconds(pace.firstTokenSeconds)};
    }
    if (situation.focus != Focus::Latency) {
        return {.values = {pace.tokensPerSecond}, .figure = sim::formatRounded(pace.tokensPerSecond)};
    }
    const sim::StepTime step = sim::speed(scenario).step;
    bar.figure = sim::formatSeconds(pace.tokenSeconds);
    for (const sim::StepPart part : sim::kStepParts) {
        bar.values.push_back(step.part(part) * 1e3);
    }
    return bar;
}

Chart frameFor(Focus focus)
{
    switch (focus) {
    case Focus::Memory:
        return {Parts::Memory, "GiB on each GPU"};
    case Focus::Training:
        return {Parts::Training, "GiB on each GPU"};
    case Focus::Latency:
        return {Parts::StepTime, "Milliseconds in each token"};
    case Focus::FirstToken:
        return {Parts::Plain, "Time to the first token"};
    default:
        return {Parts::Plain, "Output tokens a second, over all requests"};
    }
}

sim::Verdict servingVerdict(const sim::Scenario& scenario)
{
    try {
        const sim::ServeResult run = served(scenario);
        return {sim::Tone::Plain,
                fmt::format("{} requests run at once; {} of the KV pool holds tokens",
                            sim::formatRounded(run.meanBatch), sim::formatPercent(run.usefulShare)),
                ""};
    } catch (const sim::InputError& error) {
        return {sim::Tone::Bad, "This traffic cannot be served", error.what()};
    }
}

sim::Verdict plainVerdict(Focus focus, const sim::Scenario& scenario)
{
    if (focus == Focus::Training) {
        return sim::layoutProblem(scenario) ? sim::layoutVerdict(scenario)
                                            : sim::trainingVerdict(scenario, sim::trainingBudget(scenario));
    }
    if (sim::tpProblem(scenario)) {
        return sim::tpVerdict(scenario);
    }
    if (focus == Focus::Serving) {
        return servingVerdict(scenario);
    }
    return focus == Focus::Memory ? sim::memoryVerdict(scenario, sim::budget(scenario))
                                  : sim::speedVerdict(scenario, sim::speed(scenario));
}

} // namespace

Chart chartOf(const Situation& situation, const std::vector<NamedScenario>& cases)
{
    Chart chart = frameFor(situation.focus);
    chart.isChange = cases.size() > 1;
    chart.origin =
        fmt::format("Simulated{}{}", chart.isChange ? ", from " : ": ", setUpOf(situation, cases.front().scenario));
    std::vector<std::string> limits;
    for (const auto& [name, scenario] : cases) {
        ChartBar bar;
        try {
            bar = barOf(situation, scenario);
        } catch (const sim::InputError&) {
            bar.figure = "cannot run";
        }
        bar.name = name;
        if (bar.limit) {
            limits.push_back(sim::formatNumber(*bar.limit, 1));
        }
        chart.bars.push_back(std::move(bar));
    }
    if (!limits.empty()) {
        const bool same = std::ranges::count(limits, limits.front()) == std::ssize(limits);
        chart.limitName = "Usable " + (same ? limits.front() : fmt::to_string(fmt::join(limits, " → ")));
    }
    return chart;
}

Chart chartOf(const sim::Report& report)
{
    const auto experiment = sim::experimentIn(report);
    const bool aboutSize = experiment == sim::Experiment::Paging || experiment == sim::Experiment::BlockSize;
    const sim::Case& shape = report.results.back().measured;
    Chart chart{.parts = shape.kernel->readsCache ? Parts::Kv : Parts::Weights,
                .title = aboutSize ? "Memory taken by one layer's cache" : "Time of one call, and the rate of reading",
                .origin = fmt::format("Measured on {}, at {}", report.device, sim::describeShape(shape))};
    for (const sim::Measurement& each : report.results) {
        chart.bars.push_back({sim::caseLabel(report, each.measured),
                              {aboutSize ? each.footprint : each.seconds},
                              aboutSize ? fmt::format("{} · {} empty", sim::formatBytes(each.footprint),
                                                      sim::formatPercent(each.emptyShare()))
                                        : fmt::format("{} · {} GB/s", sim::formatSeconds(each.seconds),
                                                      sim::formatRounded(each.bandwidth() / 1e9))});
    }
    return chart;
}

std::vector<NamedScenario> keyCases(const Question& question, const Situation& situation)
{
    std::vector<NamedScenario> cases{{"As asked", situation.scenario}};
    std::set<sim::FieldId> changed;
    bool independent = question.keys().size() > 1;
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        const Option& option = question.options[index];
        if (option.correct && option.after) {
            cases.push_back({fmt::format("With {}", letterOf(index)), *option.after});
            for (const sim::FieldId id : sim::differences(situation.scenario, *option.after)) {
                independent = changed.insert(id).second && independent;
            }
        }
    }
    if (const auto together = withAllKeys(question); together && independent) {
        cases.push_back({"Together", *together});
    }
    return cases;
}

sim::Verdict verdictOf(const Situation& situation, const sim::Scenario& scenario)
{
    const sim::Verdict verdict = plainVerdict(situation.focus, scenario);
    const auto reason = whyFixed(situation, scenario);
    return reason ? sim::ruledOut(*reason, verdict) : verdict;
}

std::string setUpOf(const Situation& situation, const sim::Scenario& scenario)
{
    const bool training = situation.focus == Focus::Training;
    const sim::Count gpus = training ? scenario.trainingGpus() : scenario.tp;
    const std::string batch = sim::formatCount(scenario.batch);
    std::string load = fmt::format("batch {}, {} tokens in and {} out", batch, sim::formatCount(scenario.input),
                                   sim::formatCount(scenario.output));
    if (isAboutMemory(situation)) {
        load =
            fmt::format("{} × {}{} tokens", batch, !training && scenario.lengths == sim::Lengths::Mixed ? "up to " : "",
                        sim::formatCount(scenario.seq));
    } else if (situation.focus == Focus::Serving) {
        load = scenario.workload.name + " traffic";
    }
    return fmt::format("{} ({}) on {}{}, {}", scenario.model.name,
                       sim::field(training ? sim::FieldId::Method : sim::FieldId::Weights).get(scenario),
                       gpus > 1 ? fmt::format("{} × ", gpus) : "", scenario.gpu.name, load);
}

std::vector<sim::FieldId> changedFields(const sim::Scenario& before, const sim::Scenario& after)
{
    std::vector<sim::FieldId> fields = sim::differences(before, after);
    // In inference, the training run's GPUs merely follow the TP degree.
    std::erase_if(fields, [&](sim::FieldId id) { return id == sim::FieldId::Gpus && !after.gpuCount; });
    return fields;
}

std::string changeOf(const sim::Scenario& before, const sim::Scenario& after)
{
    std::vector<std::string> changes;
    for (const sim::FieldId id : changedFields(before, after)) {
        const sim::Field& field = sim::field(id);
        changes.push_back(fmt::format("{} {} → {}", field.label, field.get(before), field.get(after)));
    }
    return fmt::to_string(fmt::join(changes, "; "));
}

std::vector<sim::FieldId> slidersFor(Focus focus)
{
    using enum sim::FieldId;
    switch (focus) {
    case Focus::Memory:
        return {Weights, Kv, Seq, Batch, Block, Tp};
    case Focus::Training:
        return {Method, Recompute, Gpus, Zero, Seq, Batch};
    case Focus::Serving:
        return {Weights, Kv, Seq, Block, Tp, Rate};
    default:
        return {Weights, Kv, Input, Batch, Tp, Output};
    }
}

} // namespace app
