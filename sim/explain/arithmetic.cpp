#include "sim/explain/arithmetic.h"

#include "sim/kv_cache.h"
#include "sim/text.h"
#include "sim/weights.h"

#include <fmt/format.h>

namespace sim {
namespace {

std::string bytesEach(double bits)
{
    return fmt::format("{:.4g} {}", bits / 8, bits == 8 ? "byte" : "bytes");
}

std::string weightsArithmetic(const Scenario& scenario, const Budget& budget)
{
    Count matrices = 0;
    Count rest = 0;
    for (const Tensor& tensor : tensors(scenario.model, scenario.tp)) {
        (tensor.quantizable() ? matrices : rest) += tensor.parameters();
    }
    const std::string where = scenario.tp > 1 ? "On each GPU, " : "";
    const double bits = matrixBits(scenario);
    if (bits == unquantizedBits(scenario)) {
        return fmt::format("{}{} parameters × {} = {}", where, formatCount(matrices + rest), bytesEach(bits),
                           formatBytes(budget.weights));
    }
    return fmt::format("{}{} matrix weights × {}{} + {} in embeddings and norms × 2 bytes = {}", where,
                       formatCount(matrices), bytesEach(bits), bits == 8 ? "" : " with scales", formatCount(rest),
                       formatBytes(budget.weights));
}

std::string runtimeArithmetic(const Scenario& scenario, const Budget& budget)
{
    const Runtime runtime = runtimeMemory(scenario);
    return fmt::format("{:.2f} GiB of activations + {:.2f} GiB for CUDA{} = {}, an estimate from vLLM's start-up logs",
                       runtime.activations / kGib, runtime.libraries / kGib, scenario.tp > 1 ? " and NCCL" : "",
                       formatBytes(budget.runtime));
}

std::string kvArithmetic(const Scenario& scenario, const Budget& budget)
{
    const Model& model = scenario.model;
    const double tokens = kvSlots(scenario).used / real(model.layers);
    const char* note = scenario.lengths == Lengths::Mixed ? " on average" : "";
    if (model.slidingLayers > 0 && scenario.seq > model.window) {
        note = " kept by the sliding window";
    }
    return fmt::format("2 (K and V) × {} × {} × {} × {} × {} tokens{} × {} = {}", counted(model.layers, "layer"),
                       counted(kvHeadsPerGpu(model, scenario.tp), "KV head"), model.headSize,
                       bytesEach(info(scenario.kv).kvBits), formatPlain(tokens), note,
                       counted(scenario.batch, "sequence"), formatBytes(budget.kv));
}

std::string wasteArithmetic(const Scenario& scenario, const Budget& budget)
{
    const KvSlots slots = kvSlots(scenario);
    const double layers = real(scenario.model.layers);
    return fmt::format("({} slots reserved − {} filled) × {} bytes a token × {} = {}",
                       formatPlain(slots.reserved / layers), formatPlain(slots.used / layers),
                       formatNumber(budget.kvPerToken), counted(scenario.batch, "sequence"),
                       formatBytes(budget.kvWaste));
}

} // namespace

std::string partArithmetic(Part part, const Scenario& scenario, const Budget& budget)
{
    constexpr std::array kWorkings{weightsArithmetic, runtimeArithmetic, kvArithmetic, wasteArithmetic};
    return kWorkings.at(static_cast<std::size_t>(part))(scenario, budget);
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
