#include "sim/train/explain.h"

#include "sim/memory.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace sim {
namespace {

constexpr const char* kZeroPaper = "https://arxiv.org/abs/1910.02054";
constexpr const char* kLoraPaper = "https://arxiv.org/abs/2106.09685";
constexpr const char* kQloraPaper = "https://arxiv.org/abs/2305.14314";
constexpr const char* kRecomputationPaper = "https://arxiv.org/abs/2205.05198";

std::string overGpus(Count gpus)
{
    return gpus > 1 ? " ÷ " + counted(gpus, "GPU") : "";
}

std::string weightsWorking(const Scenario& scenario, const StageParameters& parameters)
{
    if (scenario.method == Method::Full) {
        return formatCount(parameters.base()) + " parameters × 2 bytes";
    }
    const std::string frozen =
        scenario.method == Method::Lora
            ? formatCount(parameters.base()) + " frozen parameters × 2 bytes"
            : fmt::format("{} frozen matrix weights × {} bits ÷ 8 + {} in embeddings and norms × 2 bytes",
                          formatCount(parameters.matrices), baseMatrixBits(scenario), formatCount(parameters.rest));
    const std::string sum = fmt::format("{} + {} in adapters × 2 bytes", frozen, formatCount(parameters.adapters));
    return shards(scenario, TrainingPart::Weights) > 1 ? "(" + sum + ")" : sum;
}

/// `activationFactor`, in the paper's symbols.
std::string factorFormula(const Scenario& scenario)
{
    const bool split = scenario.tp > 1;
    const bool splitAll = split && scenario.sequenceParallel;
    if (scenario.recompute == Recompute::Full) {
        return splitAll ? "2/t" : "2";
    }
    const bool scores = scenario.recompute == Recompute::None && !scenario.flashAttention;
    if (splitAll) {
        return scores ? "(34 + 5·a·s/h)/t" : "34/t";
    }
    if (split) {
        return scores ? "10 + 24/t + 5·a·s/(h·t)" : "10 + 24/t";
    }
    return scores ? "34 + 5·a·s/h" : "34";
}

std::string activationsArithmetic(const Scenario& scenario, const TrainingBudget& budget)
{
    const std::string tokens = counted(scenario.seq * scenario.batch, "token");
    const std::string factor = formatPlain(activationFactor(scenario, scenario.recompute));
    const std::string formula = factorFormula(scenario);
    const std::string logits = fmt::format(" + {} × {} logits × 4 bytes{}", tokens,
                                           formatCount(scenario.model.vocabulary), overGpus(scenario.tp));
    return fmt::format(
        "{} × {} × {} hidden × {} bytes{} = {}{}", counted(layersInFlight(scenario, budget.stage), "layer"), tokens,
        formatCount(scenario.model.hidden), factor, budget.logits > 0 ? logits : "", formatBytes(budget.activations()),
        formula == factor ? "" : fmt::format(", where {} is {}", factor, formula));
}

std::string runtimeArithmetic(const Scenario& scenario, const TrainingRuntime& runtime)
{
    std::string sum = fmt::format("{} MiB for CUDA{}", formatNumber(runtime.libraries / kMib),
                                  scenario.trainingGpus() > 1 ? " and NCCL" : "");
    for (const auto& [size, what] : {std::pair(runtime.recomputedLayer, "the layer being recomputed"),
                                     std::pair(runtime.gatheredLayer, "the layer being gathered")}) {
        if (size > 0) {
            sum += fmt::format(" + {} MiB for {}", formatNumber(size / kMib), what);
        }
    }
    return fmt::format("{} = {}, an estimate without fragmentation or gradient buckets", sum,
                       formatBytes(runtime.total()));
}

Advice onMethod(const Scenario& scenario)
{
    switch (scenario.method) {
    case Method::Full:
        return {"Every parameter costs 16 bytes: 2 for its weight, 2 for its gradient and 12 for Adam.", kZeroPaper};
    case Method::Lora:
        return {"Only the adapters have gradients and optimizer state. The frozen weights and the activations remain.",
                kLoraPaper};
    default:
        return {"The frozen matrices stay in 4 bits and are unpacked for each product, which takes time. The "
                "activations remain.",
                kQloraPaper};
    }
}

Advice onZero(const Scenario& scenario)
{
    if (scenario.dataParallel() <= 1) {
        return {"ZeRO shards over copies of the model, and there is only one. It needs more GPUs.", kZeroPaper};
    }
    constexpr std::array kStages{
        "Plain data parallelism: each GPU keeps all of the weights, gradients and optimizer state.",
        "The optimizer state is sharded, with no more communication than plain data parallelism.",
        "Gradients are sharded too, as in FSDP's SHARD_GRAD_OP, still with no more communication.",
        "Weights are sharded too, as in FSDP's FULL_SHARD, for 1.5 times the communication. Activations never are."};
    return {kStages.at(static_cast<std::size_t>(scenario.zero)), kZeroPaper};
}

Advice onRecompute(const Scenario& scenario)
{
    if (scenario.recompute == Recompute::Full) {
        return {"Only each layer's input is kept. Running the layers again added 39% to a 22B model's layer time.",
                kRecomputationPaper};
    }
    if (scenario.flashAttention) {
        return {"FlashAttention already stores no attention scores, so only full recomputation saves more."};
    }
    return {scenario.recompute == Recompute::None
                ? "Everything is kept for the backward pass, even attention scores, which grow with the length squared."
                : "Attention scores are computed again, not kept. That added 7% to a 22B model's layer time.",
            kRecomputationPaper};
}

Advice onAdapters(const Scenario& scenario)
{
    if (scenario.method == Method::Full) {
        return {"Full fine-tuning has no adapters, so this changes nothing. It applies to LoRA and QLoRA."};
    }
    return {fmt::format("Each adapter has rank × (inputs + outputs) parameters: {} in all, at 16 bytes each.",
                        formatCount(trainableParameters(scenario))),
            kLoraPaper};
}

} // namespace

Verdict trainingVerdict(const Scenario& scenario, const TrainingBudget& budget)
{
    std::string where;
    if (scenario.pp > 1) {
        where = fmt::format(" in the {} pipeline stage, the fullest", budget.stage == Stage::First ? "first" : "last");
    } else if (scenario.trainingGpus() > 1) {
        where = " on each of " + counted(scenario.trainingGpus(), "GPU");
    }
    Verdict verdict{
        Tone::Good, fmt::format("Fits, with {} of headroom", formatBytes(budget.headroom())),
        fmt::format("It needs {} of {}{}.", formatBytes(budget.total()), formatBytes(budget.usable), where)};
    if (budget.headroom() < 0) {
        const TrainingPart largest =
            std::ranges::max(kTrainingParts, {}, [&](TrainingPart part) { return budget.part(part); });
        verdict.tone = Tone::Bad;
        verdict.headline = fmt::format("Does not fit: {} over", formatBytes(-budget.headroom()));
        verdict.detail +=
            fmt::format(" {} {} the most: {}.", partName(largest),
                        largest == TrainingPart::Optimizer || largest == TrainingPart::Runtime ? "takes" : "take",
                        formatBytes(budget.part(largest)));
    }
    for (const std::string& warning : trainingWarnings(scenario)) {
        verdict.detail += " " + warning;
    }
    const auto reason = trainingObstacle(scenario);
    return reason ? ruledOut(*reason, verdict) : verdict;
}

Verdict layoutVerdict(const Scenario& scenario)
{
    return {Tone::RuledOut, "The model cannot be divided this way", layoutProblem(scenario).value_or("")};
}

std::string partArithmetic(TrainingPart part, const Scenario& scenario, const TrainingBudget& budget)
{
    const StageParameters parameters = stageParameters(scenario, budget.stage);
    const std::string trained = scenario.method == Method::Full
                                    ? formatCount(parameters.base()) + " parameters"
                                    : formatCount(parameters.adapters) + " adapter parameters";
    const std::string where = scenario.tp * scenario.pp > 1 ? "In this GPU's part of the model, " : "";
    const std::string result = overGpus(shards(scenario, part)) + " = " + formatBytes(budget.part(part));
    switch (part) {
    case TrainingPart::Weights:
        return where + weightsWorking(scenario, parameters) + result;
    case TrainingPart::Gradients:
        return where + trained + " × 2 bytes" + result;
    case TrainingPart::Optimizer:
        return where + trained + " × 12 bytes" + result + ", for an FP32 weight, momentum and variance";
    case TrainingPart::Activations:
        return activationsArithmetic(scenario, budget);
    default:
        return runtimeArithmetic(scenario, budget.runtime);
    }
}

std::string usableArithmetic(const Scenario& scenario, const TrainingBudget& budget)
{
    const Bytes visible = visibleMemory(scenario.gpu);
    return fmt::format("CUDA sees {} of the card's {}{}", formatBytes(visible), formatBytes(scenario.gpu.memory),
                       budget.usable < visible ? ", and the situation allows " + formatBytes(budget.usable) : "");
}

Advice trainingAdviceOn(FieldId slider, const Scenario& scenario)
{
    switch (slider) {
    case FieldId::Method:
        return onMethod(scenario);
    case FieldId::Zero:
        return onZero(scenario);
    case FieldId::Recompute:
    case FieldId::FlashAttention:
        return onRecompute(scenario);
    case FieldId::LoraRank:
    case FieldId::LoraTargets:
        return onAdapters(scenario);
    case FieldId::Gpus:
        return {scenario.zero == 0 ? "Without ZeRO, each further GPU takes a whole copy, so none needs less memory."
                                   : "ZeRO divides its shards among the copies. Each keeps its own activations."};
    case FieldId::Tp:
    case FieldId::SequenceParallel:
        return {
            scenario.sequenceParallel
                ? "Model states and all activations divide among the TP GPUs, and every layer communicates."
                : "Model states and most activations divide among the TP GPUs. Sequence parallelism divides the rest.",
            kRecomputationPaper};
    case FieldId::Pp:
        return {
            "Model states divide among the stages. Activations do not: the first holds a micro-batch for each stage.",
            kRecomputationPaper};
    case FieldId::Batch:
        return {"Only activations grow with the micro-batch. Gradient accumulation gives a larger batch without them."};
    case FieldId::Seq:
        return {scenario.recompute == Recompute::None && !scenario.flashAttention
                    ? "Stored attention scores grow with the square of the length; other activations, in step with it."
                    : "Stored activations grow in step with the length. The model states stay the same."};
    default:
        return {field(slider).help + "."};
    }
}

} // namespace sim
