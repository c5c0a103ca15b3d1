#include "sim/model/tensors.h"

namespace sim {
namespace {

using enum TensorRole;

/// Lists one GPU's share of a model. A matrix that widens is split by rows, and the one after it by columns.
class Lister {
public:
    Lister(const Model& model, Count tp) : m_model(&model), m_tp(tp) {}

    std::vector<Tensor> list(Count vocabulary) &&
    {
        const Model& model = *m_model;
        if (model.latent) {
            addLatentAttention(*model.latent);
        } else {
            addAttention();
        }
        addMlp(Mlp, model.hidden, model.mlpWidth, model.denseLayers(), model.mlpBias);
        addExperts(model.experts);
        addMamba(model.mamba);
        add(Small, model.hidden, 1,
            (model.norms.perLayer * model.layers + model.norms.afterLayers) * model.norms.vectors);
        addEmbeddings(vocabulary);
        return std::move(m_list);
    }

private:
    [[nodiscard]] Count share(Count size) const { return ceilDiv(size, m_tp); }

    void add(TensorRole role, Count rows, Count cols, Count copies, bool bias = false)
    {
        if (const Tensor tensor{role, rows, cols, copies}; tensor.parameters() > 0) {
            m_list.push_back(tensor);
        }
        if (bias && rows * copies > 0) {
            m_list.push_back({Small, rows, 1, copies});
        }
    }

    void addAttention()
    {
        const Model& model = *m_model;
        const Count layers = model.kvLayers();
        const Count queryWidth = share(model.heads) * model.headSize;
        add(Attention, queryWidth, model.hidden, layers, model.qkvBias);
        add(Attention, kvHeadsPerGpu(model, m_tp) * model.headSize, model.hidden, 2 * layers, model.qkvBias);
        add(Attention, model.hidden, queryWidth, layers, model.outputBias);
        add(Small, model.headSize, 1, model.qkNorm ? 2 * layers : 0);
        add(Small, share(model.heads), 1, model.attentionSinks ? layers : 0);
    }

    /// The projections down to the latent vectors are whole on every GPU.
    void addLatentAttention(const LatentAttention& latent)
    {
        const Model& model = *m_model;
        const Count layers = model.kvLayers();
        const Count heads = share(model.heads);
        add(Attention, latent.queryRank, model.hidden, layers, model.qkvBias);
        add(Attention, heads * model.headSize, latent.queryRank > 0 ? latent.queryRank : model.hidden, layers);
        add(Attention, latent.kvRank + latent.ropeSize, model.hidden, layers, model.qkvBias);
        add(Attention, heads * (latent.nopeSize + latent.valueSize), latent.kvRank, layers);
        add(Attention, model.hidden, heads * latent.valueSize, layers, model.outputBias);
        add(Small, latent.queryRank + latent.kvRank, 1, layers);
    }

    void addMlp(TensorRole role, Count input, Count width, Count copies, bool bias)
    {
        add(role, share(width), input, m_model->gatedMlp ? 2 * copies : copies, bias);
        add(role, input, share(width), copies, bias);
    }

    void addExperts(const Experts& experts)
    {
        const Model& model = *m_model;
        const bool narrowed = experts.latentSize > 0;
        addMlp(Expert, narrowed ? experts.latentSize : model.hidden, experts.width, experts.layers * experts.count,
               experts.bias);
        addMlp(Mlp, model.hidden, experts.sharedWidth, experts.layers, model.mlpBias);
        add(Small, experts.count, model.hidden, experts.layers, experts.bias);
        if (narrowed) {
            add(Mlp, experts.latentSize, model.hidden, experts.layers, model.mlpBias);
            add(Mlp, model.hidden, experts.latentSize, experts.layers, model.mlpBias);
        }
    }

    void addMamba(const Mamba& mamba)
    {
        const Count hidden = m_model->hidden;
        const auto [heads, inner, convChannels] = mambaPerGpu(mamba, m_tp);
        add(Mixer, inner + convChannels + heads, hidden, mamba.layers, mamba.projectionBias);
        add(Mixer, hidden, inner, mamba.layers, mamba.projectionBias);
        add(Small, convChannels, mamba.convKernel, mamba.layers, mamba.convBias);
        // A decay, a skip and a time step for each head, and the gated norm.
        add(Small, 3 * heads + inner, 1, mamba.layers);
    }

    void addEmbeddings(Count vocabulary)
    {
        const Model& model = *m_model;
        const Count width = model.embeddingSize > 0 ? model.embeddingSize : model.hidden;
        add(Head, share(vocabulary), width, 1, model.headBias);
        add(Embedding, share(vocabulary), width, model.tiedEmbeddings ? 0 : 1);
        add(Embedding, model.positions, model.hidden, 1);
        add(Small, model.embeddingSize, model.hidden, 2);
    }

    const Model* m_model;
    Count m_tp;
    std::vector<Tensor> m_list;
};

} // namespace

Count kvHeadsPerGpu(const Model& model, Count tp)
{
    return ceilDiv(model.kvHeads, tp);
}

MambaShare mambaPerGpu(const Mamba& mamba, Count tp)
{
    const Count heads = ceilDiv(mamba.heads, tp);
    const Count inner = heads * mamba.headSize;
    return {heads, inner, inner + 2 * ceilDiv(mamba.groups, tp) * mamba.stateSize};
}

std::vector<Tensor> tensors(const Model& model, Count tp)
{
    return paddedTensors(model, tp, model.vocabulary);
}

std::vector<Tensor> paddedTensors(const Model& model, Count tp, Count vocabulary)
{
    return Lister(model, tp).list(vocabulary);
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
