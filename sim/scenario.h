#pragma once

#include "sim/catalogue.h"
#include "sim/serve/workload.h"

#include <optional>

namespace sim {

enum class Engine { TensorRtLlm, Vllm };

enum class Lengths {
    Full,  ///< Every sequence is `seq` long.
    Mixed, ///< Lengths are spread evenly from 1 to `seq`.
};

enum class Load {
    Static,     ///< One batch, submitted together.
    Concurrent, ///< `batch` clients, each sending again as soon as it is answered.
    Saturated,  ///< `requests` queued at once; the engine picks the batch.
};

/// How a request gets its slots in the KV pool.
enum class Allocator {
    ReserveMax,   ///< `seq` slots, in one piece.
    ReservePow2,  ///< The prompt, plus the output rounded up to a power of two.
    ReserveExact, ///< The prompt plus the true output, which no real engine knows.
    Paged,        ///< Blocks, as they are needed.
};

enum class Batching {
    Continuous, ///< Requests join in any step.
    Static,     ///< The next batch starts once the last has ended.
};

enum class Method { Full, Lora, Qlora };

enum class Recompute { None, Selective, Full };

/// The matrices that get an adapter.
enum class LoraTargets { QueryValue, Attention, All };

/// The value of `Scenario::block` at which every sequence reserves `seq` tokens.
constexpr Count kNoPaging = 0;

/// One deployment and its load, or one training run. `fields()` describes each member.
struct Scenario {
    Model model = *findModel("Llama-3.1-8B");
    Gpu gpu = *findGpu("h100");
    Engine engine = Engine::TensorRtLlm;
    Precision weights = Precision::Fp16;
    Precision kv = Precision::Fp16;
    Count seq = 4096;
    Lengths lengths = Lengths::Full;
    Count batch = 1;
    std::optional<Count> block; ///< Unset: the engine's default.
    Count tp = 1;
    Count input = 128;
    Count output = 128;
    Load load = Load::Concurrent;
    Count requests = 1000;
    double memoryFraction = 0.9;
    std::optional<double> limitGib;
    std::optional<Count> gpusAvailable;
    std::optional<Count> waitingRequests;

    // The serving simulation.
    Allocator allocator = Allocator::Paged;
    Batching batching = Batching::Continuous;
    Workload workload = Workload::shareGpt();
    std::optional<double> rate; ///< Requests a second. Unset: all are queued from the start.
    Count sharedPrefix = 0;
    Count seed = 1;

    // Training, in which `batch` is the micro-batch.
    std::optional<Count> gpuCount; ///< Unset: as many as one copy of the model takes.
    Method method = Method::Full;
    Count zero = 0;
    Recompute recompute = Recompute::None;
    Count pp = 1;
    bool sequenceParallel = false;
    bool flashAttention = false;
    Count loraRank = 8;
    LoraTargets loraTargets = LoraTargets::QueryValue;
    bool doubleQuantization = true;

    bool operator==(const Scenario&) const = default;

    [[nodiscard]] Count blockSize() const { return block.value_or(engine == Engine::Vllm ? 16 : 32); }
    [[nodiscard]] Count trainingGpus() const { return gpuCount.value_or(tp * pp); }
    /// Copies of the model in training, over which ZeRO shards.
    [[nodiscard]] Count dataParallel() const { return trainingGpus() / (tp * pp); }

    /// A pre-quantized checkpoint brings its weight precision with it, and takes it away again.
    void setModel(Model next)
    {
        if (next.stored) {
            weights = next.stored->precision;
        } else if (model.stored && weights == model.stored->precision) {
            weights = Precision::Fp16;
        }
        model = std::move(next);
    }
};

constexpr const char* engineName(Engine engine)
{
    return engine == Engine::Vllm ? "vLLM" : "TensorRT-LLM";
}

} // namespace sim
