#include "sim/limits.h"

#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

namespace sim {
namespace {

std::optional<std::string> splitProblem(const Model& model, Engine engine, Count tp)
{
    if (model.heads % tp != 0) {
        return fmt::format("its {} attention heads do not divide by {}", model.heads, tp);
    }
    if (engine == Engine::Vllm && model.kvHeads % tp != 0 && tp % model.kvHeads != 0) {
        return fmt::format("vLLM can neither split nor copy its {} KV heads evenly over {} GPUs", model.kvHeads, tp);
    }
    for (const Count width : {model.mlpWidth, model.experts.width, model.experts.sharedWidth}) {
        if (width % tp != 0) {
            return fmt::format("its MLP width of {} does not divide by {}", formatCount(width), tp);
        }
    }
    if (model.mamba.heads % tp != 0) {
        return fmt::format("its {} Mamba heads do not divide by {}", model.mamba.heads, tp);
    }
    if (model.mamba.groups % tp != 0 && (engine != Engine::Vllm || model.mamba.groups != 1)) {
        return fmt::format("it has {}, which {} GPUs cannot share", counted(model.mamba.groups, "Mamba group"), tp);
    }
    if (const Count rows = loadedVocabulary(model, engine); engine == Engine::Vllm && rows % tp != 0) {
        return fmt::format("vLLM cannot split its {} rows of embeddings evenly over {} GPUs", formatCount(rows), tp);
    }
    return std::nullopt;
}

std::string shortage(Count needed, std::string_view noun, Count available)
{
    return fmt::format("Needs {}; there {} {}", counted(needed, noun), available == 1 ? "is" : "are",
                       formatCount(available));
}

} // namespace

std::optional<std::string> tpProblem(const Scenario& scenario)
{
    const Model& model = scenario.model;
    const auto problem = splitProblem(model, scenario.engine, scenario.tp);
    if (!problem) {
        return std::nullopt;
    }
    std::vector<std::string> allowed;
    for (Count tp = 1; tp <= model.heads; ++tp) {
        if (!splitProblem(model, scenario.engine, tp)) {
            allowed.push_back(formatCount(tp));
        }
    }
    return fmt::format("{} cannot run at TP {}: {}. It allows TP {}.", model.name, scenario.tp, *problem,
                       listed(allowed));
}

std::optional<std::string> obstacle(const Scenario& scenario)
{
    if (scenario.gpusAvailable && scenario.tp > *scenario.gpusAvailable) {
        return shortage(scenario.tp, "GPU", *scenario.gpusAvailable);
    }
    if (scenario.waitingRequests && scenario.batch > *scenario.waitingRequests) {
        return shortage(scenario.batch, "waiting request", *scenario.waitingRequests);
    }
    return std::nullopt;
}

std::vector<std::string> supportWarnings(const Scenario& scenario, Count length)
{
    std::vector<std::string> warnings;
    const Gpu& gpu = scenario.gpu;
    if (!gpu.supports(scenario.weights)) {
        warnings.push_back(fmt::format("The {} has no native {}: at best, the weights are unpacked to FP16.", gpu.name,
                                       info(scenario.weights).name));
    }
    if (!gpu.supports(scenario.kv)) {
        warnings.push_back(fmt::format("The {} has no native {}, so an engine may refuse this cache.", gpu.name,
                                       info(scenario.kv).name));
    }
    if (scenario.model.context > 0 && length > scenario.model.context) {
        warnings.push_back(fmt::format("{} tokens pass the model's context of {}.", formatCount(length),
                                       formatCount(scenario.model.context)));
    }
    return warnings;
}

} // namespace sim
