#include "sim/measure/experiment.h"

#include "sim/error.h"
#include "sim/limits.h"
#include "sim/model/tensors.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

/// The largest case of an experiment, which keeps the whole of it within seconds.
constexpr Count kExperimentMib = 512;
/// Waste is an average over lengths, and needs this many to show.
constexpr Count kFewestMixedSequences = 16;

Plan planGemv(const Scenario& scenario)
{
    const Model& model = scenario.model;
    Case shape{.rows = model.mlpWidth / scenario.tp, .cols = model.hidden};
    const char* matrix = "MLP up-projection";
    if (model.experts.layers > 0) {
        shape.rows = model.experts.width / scenario.tp;
        shape.cols = model.experts.latentSize > 0 ? model.experts.latentSize : model.hidden;
        matrix = "expert's up-projection";
    } else if (model.denseLayers() == 0) {
        shape.rows = model.heads / scenario.tp * model.headSize;
        matrix = "query projection";
    }
    return {{.shape = shape, .precisions = {scenario.weights}, .batches = {scenario.batch}},
            fmt::format("One {} of {}", matrix, model.name)};
}

Plan planAttention(const Scenario& scenario)
{
    const Model& model = scenario.model;
    if (model.latent) {
        throw InputError(fmt::format("The kernels do not cover the latent attention (MLA) of {}. They take multi-head, "
                                     "grouped-query and multi-query attention.",
                                     model.name));
    }
    const bool mixed = model.slidingLayers > 0 && model.fullLayers() > 0;
    const bool windowed = model.fullLayers() == 0 && scenario.seq > model.window;
    const Case shape{.kernel = KernelKind::PagedKv,
                     .heads = model.heads / scenario.tp,
                     .kvHeads = kvHeadsPerGpu(model, scenario.tp),
                     .headSize = model.headSize,
                     .seq = windowed ? model.window : scenario.seq,
                     .lengths = scenario.lengths};
    return {
        {.shape = shape, .precisions = {scenario.kv}, .batches = {scenario.batch}, .blocks = {scenario.blockSize()}},
        fmt::format("One {}attention layer of {}{}", mixed ? "full-" : "", model.name,
                    windowed ? ", over its sliding window" : "")};
}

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

Plan planKernel(KernelKind kernel, const Scenario& scenario)
{
    if (const auto problem = tpProblem(scenario)) {
        throw InputError(*problem);
    }
    Plan plan = kernel == KernelKind::Gemv ? planGemv(scenario) : planAttention(scenario);
    if (scenario.tp > 1) {
        plan.summary += fmt::format(", as one of {} GPUs holds it", scenario.tp);
    }
    return plan;
}

Plan planExperiment(Experiment experiment, const Scenario& scenario)
{
    using enum Precision;
    const bool gemv = experiment == Experiment::WeightPrecision || experiment == Experiment::Batch;
    Plan plan = planKernel(gemv ? KernelKind::Gemv : KernelKind::PagedKv, scenario);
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
    const bool gemv = first.kernel == KernelKind::Gemv;
    if (differOnlyIn(&Case::precision)) {
        return gemv ? Experiment::WeightPrecision : Experiment::KvPrecision;
    }
    if (gemv && differOnlyIn(&Case::batch)) {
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
    if (differs(report, &Case::rows) || differs(report, &Case::cols) || differs(report, &Case::seq) ||
        differs(report, &Case::heads) || differs(report, &Case::kvHeads) || differs(report, &Case::headSize)) {
        parts.push_back(measured.kernel == KernelKind::Gemv
                            ? describeShape(measured)
                            : fmt::format("{}/{} × {} × {}", measured.heads, measured.kvHeads, measured.headSize,
                                          formatCount(measured.seq)));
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
