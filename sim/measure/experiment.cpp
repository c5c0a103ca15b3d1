#include "sim/measure/experiment.h"

#include "sim/error.h"
#include "sim/limits.h"
#include "sim/measure/operation.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

/// The largest case of an experiment, which keeps the whole of it within seconds.
constexpr Count kExperimentMib = 512;
/// Waste is an average over lengths, and needs this many to show.
constexpr Count kFewestMixedSequences = 16;

void mixLengths(Plan& plan)
{
    Request& request = plan.request;
    request.shape.lengths = Lengths::Mixed;
    plan.summary += ", with mixed lengths";
    if (request.batches.front() < kFewestMixedSequences) {
        request.batches = {kFewestMixedSequences};
        plan.summary += fmt::format(" (so asking for {} sequences)", kFewestMixedSequences);
    }
}

template <typename Member>
bool differs(const Report& report, Member Case::* member)
{
    return std::ranges::any_of(report.results, [&](const Measurement& each) {
        return each.measured.*member != report.results.front().measured.*member;
    });
}

} // namespace

Plan planKernel(const Operation& kernel, const Scenario& scenario)
{
    if (const auto problem = tpProblem(scenario)) {
        throw InputError(*problem);
    }
    Plan plan = kernel.plan(scenario);
    if (scenario.tp > 1) {
        plan.summary += fmt::format(", as one of {} GPUs holds it", scenario.tp);
    }
    return plan;
}

Plan planExperiment(Experiment experiment, const Scenario& scenario)
{
    using enum Precision;
    Plan plan = planKernel(*info(experiment).kernel, scenario);
    Request& request = plan.request;
    switch (experiment) {
    case Experiment::WeightPrecision:
        request.precisions = {Fp16, Int8, Int4};
        request.batches = {1};
        plan.summary += ", in FP16, INT8 and INT4 at batch 1";
        break;
    case Experiment::Batch:
        request.batches = {1, 2, 4, 8, 16};
        plan.summary += fmt::format(", in {} at batches from 1 to 16", info(scenario.weights).name);
        break;
    case Experiment::Paging:
        mixLengths(plan);
        request.blocks = {kNoPaging, scenario.blockSize() == kNoPaging ? Scenario().blockSize() : scenario.blockSize()};
        plan.summary += fmt::format(", contiguous and in blocks of {}", formatCount(request.blocks.back()));
        break;
    case Experiment::KvPrecision:
        request.precisions = {Fp16, Fp8, Int8};
        plan.summary += ", with its cache in FP16, FP8 and INT8";
        break;
    case Experiment::BlockSize:
        mixLengths(plan);
        request.blocks = {8, 16, 32, 64, 128, 256};
        plan.summary += ", in blocks of 8 to 256 tokens";
        break;
    }
    request.mostMib = kExperimentMib;
    checkCovered(request);
    return plan;
}

std::optional<Experiment> experimentBetween(const Scenario& before, const Scenario& after)
{
    if (before.weights != after.weights) {
        return Experiment::WeightPrecision;
    }
    if (before.blockSize() != after.blockSize()) {
        return before.blockSize() == kNoPaging || after.blockSize() == kNoPaging ? Experiment::Paging
                                                                                 : Experiment::BlockSize;
    }
    if (before.kv != after.kv) {
        return Experiment::KvPrecision;
    }
    return before.batch != after.batch ? std::optional(Experiment::Batch) : std::nullopt;
}

std::optional<Experiment> experimentIn(const Report& report)
{
    const Case& first = report.results.front().measured;
    const auto differOnlyIn = [&](auto member) {
        return differs(report, member) && std::ranges::all_of(report.results, [&](Measurement each) {
                   each.measured.*member = first.*member;
                   return each.measured == first;
               });
    };
    const bool weights = !first.kernel->readsCache;
    if (differOnlyIn(&Case::precision)) {
        return weights ? Experiment::WeightPrecision : Experiment::KvPrecision;
    }
    if (weights && differOnlyIn(&Case::batch)) {
        return Experiment::Batch;
    }
    if (differOnlyIn(&Case::block)) {
        const bool contiguous = std::ranges::any_of(
            report.results, [](const Measurement& each) { return each.measured.block == kNoPaging; });
        return contiguous ? Experiment::Paging : Experiment::BlockSize;
    }
    return std::nullopt;
}

std::string caseLabel(const Report& report, const Case& measured)
{
    std::vector<std::string> parts;
    if (std::ranges::any_of(measured.kernel->dimensions,
                            [&](const Dimension& each) { return differs(report, each.member); })) {
        parts.push_back(measured.kernel->label(measured));
    }
    if (differs(report, &Case::block)) {
        parts.push_back(measured.block == kNoPaging ? "Contiguous" : "Block " + formatCount(measured.block));
    }
    if (differs(report, &Case::batch)) {
        parts.push_back("Batch " + formatCount(measured.batch));
    }
    if (parts.empty() || differs(report, &Case::precision)) {
        parts.emplace(parts.begin(), info(measured.precision).name);
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace sim
