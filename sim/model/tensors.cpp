#include "sim/model/tensors.h"

namespace sim {

Count kvHeadsPerGpu(const Model& model, Count tp)
{
    return ceilDiv(model.kvHeads, tp);
}

std::vector<Tensor> tensors(const Model& model, Count tp)
{
    using enum TensorRole;
    std::vector<Tensor> list;
    const auto add = [&](TensorRole role, Count rows, Count cols, Count copies, bool bias = false) {
        if (copies > 0) {
            list.push_back({role, rows, cols, copies});
            if (bias) {
                list.push_back({Small, rows, 1, copies});
            }
        }
    };
    const auto addGatedMlp = [&](TensorRole role, Count width, Count copies) {
        add(role, ceilDiv(width, tp), model.hidden, 2 * copies, model.mlpBias);
        add(role, model.hidden, ceilDiv(width, tp), copies, model.mlpBias);
    };

    const Count queryWidth = ceilDiv(model.heads, tp) * model.headSize;
    add(Attention, queryWidth, model.hidden, model.layers, model.qkvBias);
    add(Attention, kvHeadsPerGpu(model, tp) * model.headSize, model.hidden, 2 * model.layers, model.qkvBias);
    add(Attention, model.hidden, queryWidth, model.layers, model.outputBias);
    add(Small, model.headSize, 1, model.qkNorm ? 2 * model.layers : 0);

    addGatedMlp(Mlp, model.mlpWidth, model.denseLayers());
    addGatedMlp(Expert, model.experts.width, model.experts.layers * model.experts.count);
    add(Small, model.experts.count, model.hidden, model.experts.layers);

    add(Small, model.hidden, 1, 2 * model.layers + 1);
    add(Head, ceilDiv(model.vocabulary, tp), model.hidden, 1);
    add(Embedding, ceilDiv(model.vocabulary, tp), model.hidden, model.tiedEmbeddings ? 0 : 1);
    return list;
}

Count parameterCount(const Model& model)
{
    Count total = 0;
    for (const Tensor& tensor : tensors(model, 1)) {
        total += tensor.parameters();
    }
    return total;
}

} // namespace sim
