#pragma once

#include "sim/catalogue.h"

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

/// The value of `Scenario::block` at which every sequence reserves `seq` tokens.
constexpr Count kNoPaging = 0;

/// One deployment and its load. `fields.cpp` describes each member.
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

    bool operator==(const Scenario&) const = default;

    [[nodiscard]] Count blockSize() const { return block.value_or(engine == Engine::Vllm ? 16 : 32); }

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
