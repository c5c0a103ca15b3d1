#include "sim/train/layout.h"

#include "sim/limits.h"
#include "sim/model/tensors.h"
#include "sim/text.h"

#include <fmt/format.h>

namespace sim {
namespace {

/// Inputs plus outputs of the two matrices that yield queries and values, in one layer.
Count queryValueEdges(const Model& model, Count tp)
{
    const Count heads = ceilDiv(model.heads, tp);
    const Count queries = heads * model.headSize;
    if (const auto& latent = model.latent) {
        return (latent->queryRank > 0 ? latent->queryRank : model.hidden) + queries + latent->kvRank +
               heads * (latent->nopeSize + latent->valueSize);
    }
    return model.hidden + queries + model.hidden + kvHeadsPerGpu(model, tp) * model.headSize;
}

/// Over all layers, on one of `tp` GPUs. An adapter has rank × (inputs + outputs) parameters.
Count adapterParameters(const Scenario& scenario, Count tp)
{
    if (scenario.method == Method::Full) {
        return 0;
    }
    if (scenario.loraTargets == LoraTargets::QueryValue) {
        return scenario.loraRank * queryValueEdges(scenario.model, tp) * scenario.model.kvLayers();
    }
    Count edges = 0;
    for (const Tensor& tensor : tensors(scenario.model, tp)) {
        if (scenario.loraTargets == LoraTargets::All ? tensor.quantizable() : tensor.role == TensorRole::Attention) {
            edges += (tensor.rows + tensor.cols) * tensor.copies;
        }
    }
    return scenario.loraRank * edges;
}

} // namespace

std::optional<std::string> layoutProblem(const Scenario& scenario)
{
    // vLLM's further rule on KV heads is one of serving.
    Scenario general = scenario;
    general.engine = Engine::TensorRtLlm;
    if (auto problem = tpProblem(general)) {
        return problem;
    }
    const Model& model = scenario.model;
    if (model.layers % scenario.pp != 0) {
        std::vector<std::string> allowed;
        for (Count stages = 1; stages <= model.layers; ++stages) {
            if (model.layers % stages == 0) {
                allowed.push_back(formatCount(stages));
            }
        }
        return fmt::format("The {} of {} do not divide into {} equal pipeline stages. They allow {}.",
                           counted(model.layers, "layer"), model.name, formatCount(scenario.pp), listed(allowed));
    }
    if (const Count copy = scenario.tp * scenario.pp; scenario.trainingGpus() % copy != 0) {
        return fmt::format(
            "One copy of the model takes TP {} × {} = {} GPUs, so the run needs a multiple of {}, not {}.", scenario.tp,
            counted(scenario.pp, "pipeline stage"), formatCount(copy), formatCount(copy),
            formatCount(scenario.trainingGpus()));
    }
    return std::nullopt;
}

StageParameters stageParameters(const Scenario& scenario, Stage stage)
{
    const bool first = stage == Stage::First || scenario.pp == 1;
    const bool last = stage == Stage::Last || scenario.pp == 1;
    Count matrices = 0;
    Count small = 0;
    Count ends = 0;
    for (const Tensor& tensor : tensors(scenario.model, scenario.tp)) {
        if (tensor.role == TensorRole::Embedding) {
            ends += first ? tensor.parameters() : 0;
        } else if (tensor.role == TensorRole::Head) {
            // Both ends of a pipeline keep a copy of tied embeddings.
            ends += last || scenario.model.tiedEmbeddings ? tensor.parameters() : 0;
        } else {
            (tensor.quantizable() ? matrices : small) += tensor.parameters();
        }
    }
    return {.matrices = ceilDiv(matrices, scenario.pp),
            .rest = ceilDiv(small, scenario.pp) + ends,
            .adapters = ceilDiv(adapterParameters(scenario, scenario.tp), scenario.pp),
            .oneLayer = ceilDiv(matrices + small, scenario.model.layers)};
}

Count trainableParameters(const Scenario& scenario)
{
    return scenario.method == Method::Full ? parameterCount(scenario.model) : adapterParameters(scenario, 1);
}

} // namespace sim
