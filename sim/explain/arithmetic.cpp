#include "sim/explain/arithmetic.h"

#include "sim/kv_cache.h"
#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

#include <utility>

namespace sim {
namespace {

std::string bytesEach(double bits)
{
    return fmt::format("{:.6g} {}", bits / 8, bits == 8 ? "byte" : "bytes");
}

const char* onEachGpu(const Scenario& scenario)
{
    return scenario.tp > 1 ? "On each GPU, " : "";
}

/// What is loaded beyond the text model's own parameters: " (with the image encoder)".
std::string extraWeights(const Scenario& scenario)
{
    std::vector<std::string> extras;
    if (encoderParameters(scenario) > 0) {
        extras.emplace_back("the image encoder");
    }
    if (loadedVocabulary(scenario.model, scenario.engine) > scenario.model.vocabulary) {
        extras.emplace_back("vLLM's padding of the vocabulary");
    }
    return extras.empty() ? "" : fmt::format(" (with {})", listed(extras, "and"));
}

std::string weightsArithmetic(const Scenario& scenario, const Budget& budget)
{
    Count matrices = 0;
    Count rest = encoderParameters(scenario);
    const char* restName = "in embeddings and norms";
    for (const Tensor& tensor : loadedTensors(scenario)) {
        (quantized(tensor, scenario) ? matrices : rest) += tensor.parameters();
        if (tensor.quantizable() && !quantized(tensor, scenario)) {
            restName = "that the checkpoint leaves unquantized";
        }
    }
    const char* where = onEachGpu(scenario);
    const double bits = matrixBits(scenario);
    if (bits == unquantizedBits(scenario)) {
        return fmt::format("{}{} parameters{} × {} = {}", where, formatCount(matrices + rest), extraWeights(scenario),
                           bytesEach(bits), formatBytes(budget.weights));
    }
    return fmt::format("{}{} matrix weights × {}{} + {} {}{} × 2 bytes = {}", where, formatCount(matrices),
                       bytesEach(bits), bits == 8 ? "" : " with scales", formatCount(rest), restName,
                       extraWeights(scenario), formatBytes(budget.weights));
}

std::string runtimeArithmetic(const Scenario& scenario, const Budget& budget)
{
    const Runtime runtime = runtimeMemory(scenario);
    return fmt::format("{:.2f} GiB of activations + {:.2f} GiB for CUDA{} = {}, an estimate from vLLM's start-up logs",
                       runtime.activations / kGib, runtime.libraries / kGib, scenario.tp > 1 ? " and NCCL" : "",
                       formatBytes(budget.runtime));
}

std::string keptTokens(const Scenario& scenario, const KvLayers& kind)
{
    const char* note = kind.sliding && scenario.seq > scenario.model.window ? " kept by the sliding window" : "";
    return fmt::format("{} tokens{}", formatPlain(kind.perLayer.used),
                       scenario.lengths == Lengths::Mixed ? " on average" : note);
}

/// One sequence's keys and values.
std::string sequenceArithmetic(const Scenario& scenario)
{
    const Model& model = scenario.model;
    const std::vector<KvLayers> kinds = kvLayerKinds(scenario);
    const std::string layers = counted(model.kvLayers(), model.kvLayers() < model.layers ? "attention layer" : "layer");
    const std::string element = bytesEach(info(scenario.kv).kvBits);
    const std::string tokens = keptTokens(scenario, kinds.front());
    if (model.latent) {
        return fmt::format("{} × ({} latent + {} positional values, shared by all heads) × {} × {}", layers,
                           model.latent->kvRank, model.latent->ropeSize, element, tokens);
    }
    const std::string heads =
        fmt::format("{} × {} × {}", counted(kvHeadsPerGpu(model, scenario.tp), "KV head"), model.headSize, element);
    if (kinds.size() == 1 || scenario.seq <= model.window) {
        return fmt::format("2 (K and V) × {} × {} × {}", layers, heads, tokens);
    }
    return fmt::format("2 (K and V) × {} × ({} × {} + {} × {})", heads, counted(model.fullLayers(), "full layer"),
                       tokens, counted(model.slidingLayers, "sliding layer"), keptTokens(scenario, kinds.back()));
}

std::string kvArithmetic(const Scenario& scenario, const Budget& budget)
{
    std::string sequence = sequenceArithmetic(scenario);
    if (const Count layers = scenario.model.mamba.layers; layers > 0) {
        sequence = fmt::format("({} + {} × {} bytes of state)", sequence, counted(layers, "Mamba layer"),
                               formatNumber(mambaBytesPerLayer(scenario)));
    }
    return fmt::format("{}{} × {} = {}", onEachGpu(scenario), sequence, counted(scenario.batch, "sequence"),
                       formatBytes(budget.kv));
}

std::string wasteArithmetic(const Scenario& scenario, const Budget& budget)
{
    const std::vector<KvLayers> kinds = kvLayerKinds(scenario);
    const bool alike = kinds.size() == 1;
    const KvSlots slots = alike ? kinds.front().perLayer : kvSlots(scenario);
    const char* where = paddingLayers(scenario) > 0 ? " in all layers and vLLM's padding layers" : " in all layers";
    return fmt::format("({} slots reserved{} − {} filled) × {} bytes a {} × {} = {}", formatPlain(slots.reserved),
                       alike ? "" : where, formatPlain(slots.used),
                       formatPlain(alike ? budget.kvPerToken : kvBytesPerLayerToken(scenario)),
                       alike ? "token" : "slot", counted(scenario.batch, "sequence"), formatBytes(budget.kvWaste));
}

} // namespace

std::string partArithmetic(Part part, const Scenario& scenario, const Budget& budget)
{
    constexpr std::array kWorkings{weightsArithmetic, runtimeArithmetic, kvArithmetic, wasteArithmetic};
    return kWorkings.at(std::to_underlying(part))(scenario, budget);
}

std::string usableArithmetic(const Scenario& scenario, const Budget& budget)
{
    const Bytes visible = visibleMemory(scenario.gpu);
    const std::string usable = formatBytes(budget.usable);
    const std::string fraction = formatPlain(scenario.memoryFraction);
    const std::string seen =
        fmt::format("CUDA sees {} of the card's {}", formatBytes(visible), formatBytes(scenario.gpu.memory));
    if (budget.usable == budget.capacity) {
        return budget.capacity < visible ? fmt::format("{}, and the situation allows {}", seen, usable) : seen;
    }
    if (scenario.engine == Engine::Vllm) {
        return fmt::format("{}. vLLM takes {} × {} = {}", seen, fraction, formatBytes(visible), usable);
    }
    const Bytes loaded = budget.weights + budget.runtime;
    return fmt::format("{}. TensorRT-LLM loads {}, then takes {} × the free {} as its KV pool: {} in all", seen,
                       formatBytes(loaded), fraction, formatBytes(visible - loaded), usable);
}

std::string reservedArithmetic(const Scenario& scenario, const Budget& budget)
{
    if (budget.pool() <= 0) {
        return fmt::format("{} would not start: the weights and runtime leave no KV pool", engineName(scenario.engine));
    }
    const std::string graphs =
        budget.graphs > 0 ? fmt::format(" + about {} of CUDA graphs", formatBytes(budget.graphs)) : "";
    return fmt::format("{} of weights + {} of runtime + {} of KV pool{} = {}. {} takes the whole pool at start-up, so "
                       "nvidia-smi shows this whatever the load",
                       formatBytes(budget.weights), formatBytes(budget.runtime), formatBytes(budget.pool()), graphs,
                       formatBytes(budget.reserved()), engineName(scenario.engine));
}

std::string speedArithmetic(const Speed& speed)
{
    const Roofline& line = speed.roofline;
    const std::string roof = formatRounded(line.roof(line.intensity()));
    const std::string working =
        line.memoryBound()
            ? fmt::format("{} GB/s ÷ ({} GB of weights + {} GB of cache a step) × {} a step = {}",
                          formatNumber(line.bandwidth / 1e9), formatRounded(line.weightBytesPerStep / 1e9),
                          formatRounded(line.kvBytesPerStep / 1e9), counted(speed.runningBatch, "token"), roof)
            : fmt::format("{} TFLOP/s ÷ {} GFLOP for each output token and its share of the prompt = {}",
                          formatNumber(line.peakFlops / 1e12), formatRounded(line.flopsPerToken / 1e9), roof);
    return fmt::format("{} tokens a second at best. Real kernels and the engine's overheads leave {}.", working,
                       formatRounded(speed.tokensPerSecond));
}

} // namespace sim
