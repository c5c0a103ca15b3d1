#include "app/drills/calculation.h"
#include "sim/model/tensors.h"
#include "sim/weights.h"

namespace app {
namespace {

using sim::Count;
using sim::formatCount;
using sim::Precision;
using sim::real;

double parametersThat(const sim::Model& model, const std::function<bool(const sim::Tensor&)>& count)
{
    double sum = 0;
    for (const sim::Tensor& tensor : sim::tensors(model, 1)) {
        sum += count(tensor) ? real(tensor.parameters()) : 0;
    }
    return sum;
}

Drawn weightSize(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.weights = dice.oneOf({Precision::Fp16, Precision::Bf16, Precision::Fp32});
    const double parameters = shownParameters(scenario.model);
    const double key = parameters * sim::weightBytes(scenario) / real(sim::parameterCount(scenario.model));
    return Calculation{
        fmt::format("{} has {} parameters. It is loaded for inference in {}. How much memory do its weights take?",
                    scenario.model.name, kInBillions(parameters), info(scenario.weights).name),
        kInGib,
        key,
        fmt::format("{} × {} bytes ÷ 2³⁰", kInBillions(parameters), info(scenario.weights).weightBits / 8),
        {{"one-byte", parameters, "This takes one byte a parameter, which is true of INT8 and FP8."},
         {"half-byte", parameters / 2, "This takes half a byte a parameter, which is true of 4-bit formats."},
         {"two-bytes", parameters * 2, "This takes 2 bytes a parameter, which is true of FP16 and BF16."},
         {"four-bytes", parameters * 4, "This takes 4 bytes a parameter, which is true of FP32."},
         {"with-master-copy", parameters * 6, "This is a 16-bit and a 32-bit copy, as mixed-precision training keeps."},
         {"with-gradients", key * 2, "This adds a gradient for each weight. Inference has none."},
         {"training", parameters * 16, "This takes 16 bytes a parameter, as training with Adam does."}}};
}

Drawn quantizedSize(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.weights = dice.oneOf({Precision::Int4, Precision::Nvfp4, Precision::Fp8});
    const double quantized = parametersThat(scenario.model, &sim::Tensor::quantizable);
    const double matrices = kInBillions.shown(quantized);
    const double rest = kInBillions.shown(real(sim::parameterCount(scenario.model)) - quantized);
    const double all = matrices + rest;
    const double bits = sim::matrixBits(scenario);
    const double key = matrices * bits / 8 + rest * 2;
    if (!agrees(key, sim::weightBytes(scenario))) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("In {}, {} parameters are in the layers' matrices, and {} are in the embeddings, output head and "
                    "norms. The matrices are quantized to {}, at {} bits a weight with scales. The rest stays in FP16. "
                    "How much memory do the weights take?",
                    scenario.model.name, kInBillions(matrices), kInBillions(rest), info(scenario.weights).name, bits),
        kInGib,
        key,
        fmt::format("({} × {} ÷ 8 + {} × 2) bytes ÷ 2³⁰", kInBillions(matrices), bits, kInBillions(rest)),
        {{"all-quantized", all * bits / 8, "This quantizes the embeddings and the output head too."},
         {"matrices-alone", matrices * bits / 8, "This leaves out the part that stays in FP16."},
         {"halved-again", matrices * bits / 16 + rest * 2,
          "This scales by the bits ÷ 16, but forgets that a 16-bit weight takes 2 bytes."},
         {"unpacked", all * 2,
          "This is the FP16 size. The weights stay packed in memory, and are unpacked on the fly."},
         {"both-copies", all * 2 + matrices * bits / 8, "This keeps the FP16 matrices beside the quantized ones."},
         {"bits", matrices * bits + rest * 2, "This takes the bits of a weight for its bytes."}}};
}

Drawn expertWeights(Dice& dice)
{
    sim::Scenario scenario = dice.scenario([](const sim::Model& model) { return model.experts.layers > 0; });
    scenario.weights = dice.oneOf({Precision::Fp16, Precision::Bf16});
    const sim::Experts& experts = scenario.model.experts;
    const double routed =
        parametersThat(scenario.model, [](const sim::Tensor& each) { return each.role == sim::TensorRole::Expert; });
    const double shared = kInBillions.shown(real(sim::parameterCount(scenario.model)) - routed);
    const double each = kInBillions.shown(routed / real(experts.count));
    const double key = 2 * (shared + each * real(experts.count));
    if (!agrees(key, sim::weightBytes(scenario))) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("{} routes each token to {} of its {} experts. Over all layers, one expert has {} parameters, and "
                    "the parts that every token uses have {}. With nothing offloaded, how much GPU memory do the "
                    "weights take in {}?",
                    scenario.model.name, experts.perToken, experts.count, kInBillions(each), kInBillions(shared),
                    info(scenario.weights).name),
        kInGib,
        key,
        fmt::format("({} + {} × {}) × 2 bytes ÷ 2³⁰", kInBillions(shared), experts.count, kInBillions(each)),
        {{"active", 2 * (shared + each * real(experts.perToken)),
          "This counts the active parameters. They set the compute for a token, but every expert must be in memory."},
         {"one-expert", 2 * (shared + each), "This holds one expert at a time. The next token may need any of them."},
         {"shared-for-each", 2 * (shared + each) * real(experts.count),
          "This copies the shared parts for each expert. They are stored once."},
         {"times-active", 2 * (shared + each * real(experts.count * experts.perToken)),
          "This multiplies the experts by the number that a token uses. Each is stored once."},
         {"one-byte", key / 2, "This takes one byte a parameter, which is true of INT8 and FP8."},
         {"four-bytes", key * 2, "This takes 4 bytes a parameter, which is true of FP32."}}};
}

Drawn largerVocabulary(Dice& dice)
{
    const sim::Model model = dice.scenario(isPlain).model;
    sim::Model larger = model;
    const Count added = 1000 * dice.oneOf({4, 8, 12, 16, 20, 32});
    larger.vocabulary += added;
    const double key = real(sim::parameterCount(larger) - sim::parameterCount(model));
    const double table = real(added * model.hidden);
    return Calculation{
        fmt::format(
            "{} has {} layers, {} attention heads, a hidden size of {} and a vocabulary of {}. Its input embeddings "
            "and output head are {}. A team adds {} tokens to the vocabulary. How many parameters does that add?",
            model.name, model.layers, model.heads, formatCount(model.hidden), formatCount(model.vocabulary),
            model.tiedEmbeddings ? "tied" : "separate", formatCount(added)),
        kInMillions,
        key,
        fmt::format("{} × {} × {}", formatCount(added), formatCount(model.hidden),
                    model.tiedEmbeddings ? "1 table" : "2 tables"),
        {{"tied", table, "This grows one table. The separate output head needs a row for each token too."},
         {"untied", 2 * table, "This grows two tables, but tied embeddings are one."},
         {"whole-table", key * real(larger.vocabulary) / real(added), "This is the new total, not what was added."},
         {"positions", key + table, "This also grows a table of positions. Positions do not depend on the vocabulary."},
         {"bytes", 2 * key, "This counts the bytes in FP16, not the parameters."},
         {"one-head", key / real(model.heads),
          "This divides the hidden size among the heads. A token's row spans all of it."}}};
}

constexpr std::string_view kBytesSource =
    "https://github.com/stas00/ml-engineering/blob/744d01e18b79/inference/README.md#L56-L75";

} // namespace

std::vector<Drill> weightDrills()
{
    return {
        {"drill-weight-size", "4.1", "The size of the weights", "parameters × bytes a weight",
         "FP32 takes 4 bytes, FP16 and BF16 take 2, and 8-bit formats take 1. A GiB is 2³⁰ bytes, about 7% more than a "
         "GB.",
         "Using training's bytes for inference, or the wrong format's.", kBytesSource, weightSize},
        {"drill-quantized-size", "4.2", "The size of quantized weights",
         "quantized parameters × bits ÷ 8 + other parameters × 2 bytes",
         "Scales add a little to each weight, and the embeddings and output head usually stay 16-bit. Small models "
         "with large vocabularies therefore shrink least.",
         "Scaling the whole model by the ratio of the bits.", kBytesSource, quantizedSize},
        {"drill-expert-weights", "8.1", "The weights of a mixture of experts",
         "(shared parameters + experts × parameters of one) × bytes a weight",
         "Memory follows the total parameters, and compute follows the active ones.",
         "Sizing memory by the active parameters.",
         "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/transformers.md#L254-L256", expertWeights},
        {"drill-vocabulary-growth", "3.3", "The cost of a larger vocabulary",
         "new tokens × hidden size × (1 if tied, or else 2)",
         "The vocabulary touches only the input embeddings and the output head. Each has one row of the hidden size "
         "for each token.",
         "Forgetting the output head, or counting it when it is tied.",
         "https://github.com/karpathy/nanoGPT/blob/3adf61e154c3/model.py#L126-L138", largerVocabulary},
    };
}

} // namespace app
