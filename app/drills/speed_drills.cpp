#include "app/drills/calculation.h"
#include "sim/memory.h"
#include "sim/rules_of_thumb.h"
#include "sim/speed.h"

namespace app {
namespace {

using sim::Count;
using sim::formatCount;
using sim::formatNumber;
using sim::real;

constexpr Unit kTokensASecond{1, " tokens a second"};
constexpr Unit kInMs{1e-3, " ms"};

/// With its peak in whole TFLOPS, as a stem gives it.
sim::Gpu statedGpu(Dice& dice)
{
    sim::Gpu gpu = dice.dataCentreGpu();
    gpu.fp16Flops = std::floor(gpu.fp16Flops / 1e12 + 1e-6) * 1e12;
    return gpu;
}

sim::Scenario deployment(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.gpu = statedGpu(dice);
    return scenario;
}

double bandwidthBound(const sim::Roofline& line)
{
    return line.bandwidth / line.bytesPerToken();
}

Drawn singleStream(Dice& dice)
{
    const sim::Scenario scenario = deployment(dice);
    const sim::Budget memory = sim::budget(scenario);
    const sim::Gpu& gpu = scenario.gpu;
    const double parameters = shownParameters(scenario.model);
    const double key =
        bandwidthBound({.weightBytesPerStep = 2 * parameters, .tokensPerStep = 1, .bandwidth = gpu.bandwidth});
    if (!memory.fits) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("A dense model with {} parameters decodes one short sequence in FP16. The GPU has {} GB/s of "
                    "memory bandwidth and {} TFLOPS. If each step reads every weight and yields one token, what is the "
                    "highest speed possible?",
                    kInBillions(parameters), formatNumber(gpu.bandwidth / 1e9), formatNumber(gpu.fp16Flops / 1e12)),
        kTokensASecond,
        key,
        fmt::format("{} GB/s ÷ ({} × 2 bytes)", formatNumber(gpu.bandwidth / 1e9), kInBillions(parameters)),
        {{"compute", gpu.fp16Flops / sim::forwardFlops(parameters, 1),
          "This is the bound from compute. One stream meets the bound from bandwidth long before it."},
         {"one-byte", key * 2, "This divides by the parameters, not their bytes. FP16 takes 2 bytes each."},
         {"four-bit", key * 4, "This takes half a byte a parameter, which needs 4-bit weights."},
         {"four-bytes", key / 2, "This takes 4 bytes a parameter, which is true of FP32."},
         {"six-a-parameter", key / 3, "This takes 6 for each parameter, which is training's FLOPs, not bytes read."},
         {"gigabits", key / 8, "This reads the bandwidth as gigabits. GB/s is bytes."}}};
}

Drawn batchedStream(Dice& dice)
{
    sim::Scenario scenario = deployment(dice);
    scenario.batch = dice.oneOf({8, 16, 32, 48, 64});
    scenario.seq = dice.oneOf({2048, 4096});
    const sim::Budget memory = sim::budget(scenario);
    const double batch = real(scenario.batch);
    const double bandwidth = scenario.gpu.bandwidth;
    const double weights = kInGb.shown(memory.weights);
    const double one = kInGb.shown(memory.kv / batch);
    const double key = bandwidthBound(
        {.weightBytesPerStep = weights, .kvBytesPerStep = batch * one, .tokensPerStep = batch, .bandwidth = bandwidth});
    if (!memory.fits) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("A server decodes {} sequences together. The weights take {}, and each sequence's KV cache takes "
                    "{}. The GPU has {} GB/s of memory bandwidth, which is the limit. What is the highest total speed?",
                    scenario.batch, kInGb(weights), kInGb(one), formatNumber(bandwidth / 1e9)),
        kTokensASecond,
        key,
        fmt::format("{0} × {1} GB/s ÷ ({2} + {0} × {3})", scenario.batch, formatNumber(bandwidth / 1e9), kInGb(weights),
                    kInGb(one)),
        {{"one-user", key / batch, "This is what each user sees. Every step yields a token for each sequence."},
         {"no-cache", batch * bandwidth / weights, "This leaves out the caches, which each step also reads."},
         {"one-cache", batch * bandwidth / (weights + one),
          "This shares one cache as the weights are shared. Each sequence reads its own."},
         {"no-weights", bandwidth / one,
          "This leaves out the weights. It is the limit as the batch grows without end."},
         {"weights-for-each", bandwidth / (weights + one),
          "This reads the weights again for each sequence. One read serves the whole batch."},
         {"pair-twice", batch * bandwidth / (weights + 2 * batch * one),
          "This doubles each cache for keys and values, which its size already holds."},
         {"batch-twice", key * batch, "This takes the total for one user's speed, and multiplies by the batch again."},
         {"gigabits", key / 8, "This reads the bandwidth as gigabits. GB/s is bytes."}}};
}

Drawn ridgeBatch(Dice& dice)
{
    const sim::Gpu gpu = statedGpu(dice);
    const Count bits = dice.oneOf({4, 8, 16});
    const double ridge = sim::Roofline{.peakFlops = gpu.fp16Flops, .bandwidth = gpu.bandwidth}.ridge();
    const double key = ridge * real(bits) / 8 / sim::forwardFlops(1, 1);
    return Calculation{
        fmt::format("A GPU has {} TFLOPS in 16-bit arithmetic and {} GB/s of memory bandwidth. A dense model's weights "
                    "are stored in {} bits, and the arithmetic is 16-bit. Counting only the reads of weights, at about "
                    "what decode batch do its weight matrices become compute-bound?",
                    formatNumber(gpu.fp16Flops / 1e12), formatNumber(gpu.bandwidth / 1e9), bits),
        {1, " sequences"},
        key,
        fmt::format("{} TFLOPS ÷ {} GB/s × ({} ÷ 8) bytes ÷ 2 FLOPs", formatNumber(gpu.fp16Flops / 1e12),
                    formatNumber(gpu.bandwidth / 1e9), bits),
        {{"ridge", ridge, "This is the ridge point in FLOPs a byte. It equals the batch only with 16-bit weights."},
         {"one-flop", key * 2, "This counts one FLOP for each weight and token. A multiply and an add are two."},
         {"inverted", ridge * 16 / real(bits), "This raises the batch for smaller weights. Fewer bytes lower it."},
         {"bits", key * 8, "This takes the bits of a weight for its bytes."},
         {"six-flops", key / 3, "This counts 6 FLOPs for each weight and token, as in training. Inference takes 2."},
         {"halved-twice", key / 2,
          "This scales the ridge by the bits ÷ 16, which already allows for the 2 FLOPs, and then halves it."},
         {"upside-down", 1000 / ridge, "This divides the GB/s by the TFLOPS. The ridge is FLOPs over bytes."},
         {"no-bytes", ridge / 2, "This takes one byte a weight, whatever the format."}}};
}

Drawn prefillTime(Dice& dice)
{
    const sim::Scenario scenario = deployment(dice);
    const double parameters = shownParameters(scenario.model);
    const Count tokens = dice.oneOf({1000, 1500, 2000, 3000, 4000});
    const Count percent = dice.oneOf({40, 50, 60});
    const double peak = scenario.gpu.fp16Flops;
    const double key = sim::forwardFlops(parameters, real(tokens)) / (peak * real(percent) / 100);
    if (!sim::budget(scenario).fits) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("A dense model with {} parameters reads a prompt of {} tokens. The GPU peaks at {} TFLOPS, and "
                    "reaches {}% of that. Leaving out attention scores, about how long does the prefill take?",
                    kInBillions(parameters), formatCount(tokens), formatNumber(peak / 1e12), percent),
        kInMs,
        key,
        fmt::format("2 × {} × {} ÷ ({}% × {} TFLOPS)", kInBillions(parameters), formatCount(tokens), percent,
                    formatNumber(peak / 1e12)),
        {{"one-flop", key / 2, "This counts one FLOP for each parameter and token. A multiply and an add are two."},
         {"at-peak", key * real(percent) / 100, "This runs at the peak, which the GPU does not reach."},
         {"share-multiplied", key * real(percent * percent) / 1e4,
          "This multiplies the time by the share of the peak. A lower share makes it longer."},
         {"training", key * 3, "This counts 6 FLOPs for each parameter and token, which includes a backward pass."},
         {"recomputed", key * 4,
          "This counts 8 FLOPs for each parameter and token, as training with recomputation does."},
         {"bytes-too", key * 2, "This also multiplies by 2 bytes a weight. Bytes do not enter a count of FLOPs."}}};
}

Drawn speculation(Dice& dice)
{
    const Count drafted = dice.between(2, 7);
    const Count percent = 5 * dice.between(10, 17);
    const double acceptance = real(percent) / 100;
    const double key = sim::speculativeTokens(acceptance, drafted);
    return Calculation{
        fmt::format("In speculative decoding, a draft model proposes a chain of {} tokens. The target accepts each "
                    "with a probability of {}%, given those before it. On average, how many tokens does one pass of "
                    "the target add to the output?",
                    drafted, percent),
        {1, " tokens"},
        key,
        fmt::format("(1 − {0}^{1}) ÷ (1 − {0})", acceptance, drafted + 1),
        {{"no-own-token", key - 1,
          "This counts accepted drafts alone. Each pass also yields a token of the target's own."},
         {"no-stop", 1 + acceptance * real(drafted),
          "This keeps drafts after a rejection. The first rejection ends the chain."},
         {"all-accepted", real(drafted + 1), "This is the best case, in which every draft is accepted."},
         {"endless-draft", 1 / (1 - acceptance), "This is the limit for a draft of endless length."},
         {"all-or-nothing", 1 + real(drafted) * std::pow(acceptance, real(drafted)),
          "This drops the whole draft at any rejection. The tokens before the rejection are kept."},
         {"one-draft", 1 + acceptance, "This verifies one draft token. A pass checks all of them at once."}}};
}

Drawn littlesLaw(Dice& dice)
{
    const Count rate = dice.oneOf({4, 6, 8, 12, 20, 30});
    const Count first = 500 * dice.between(1, 4);
    const Count further = dice.oneOf({100, 150, 200, 300, 400});
    const Count gap = dice.oneOf({20, 25, 30, 40});
    const double decoding = real(further * gap) / 1000;
    const double seconds = real(first) / 1000 + decoding;
    return Calculation{
        fmt::format("A chat service gets {} requests a second. Each waits {} ms for its first token, then streams {} "
                    "more at {} ms each. In a steady state, how many requests are in the system on average?",
                    rate, formatCount(first), further, gap),
        {1, " requests"},
        sim::requestsInFlight(real(rate), seconds),
        fmt::format("{} a second × ({} + {} × {}) ms", rate, formatCount(first), further, gap),
        {{"rate", real(rate), "This is the arrivals in one second. Each request stays for longer than that."},
         {"first-token-alone", real(rate * first) / 1000,
          "This ends a request at its first token. It stays while it streams."},
         {"streaming-alone", real(rate) * decoding, "This leaves out the wait for the first token."},
         {"tokens", real(rate * further), "This is the tokens streamed each second, not the requests."},
         {"wait-twice", real(rate) * (seconds + real(first) / 1000),
          "This counts the wait twice, once as queueing and once as prefill. It holds both."},
         {"speed-for-time", real(rate) * 1000 / real(gap),
          "This multiplies by a stream's speed, not by a request's time."}}};
}

constexpr std::string_view kRooflineSource =
    "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/inference.md#L204-L214";

} // namespace

std::vector<Drill> speedDrills()
{
    return {
        {"drill-bandwidth-bound", "7.4", "The speed limit of one stream", "memory bandwidth ÷ bytes of weights",
         "Each token needs one read of the weights and very little arithmetic, so bandwidth sets the limit.",
         "Working from the TFLOPS.", kRooflineSource, singleStream},
        {"drill-batched-bound", "7.2", "The speed limit of a batch",
         "batch × bandwidth ÷ (weights + batch × cache of one sequence)",
         "A batch shares the read of the weights, but not of the caches. Its gain fades as the caches come to "
         "dominate.",
         "Expecting the speed to grow in step with the batch.", kRooflineSource, batchedStream},
        {"drill-ridge-batch", "7.4", "The batch at which compute takes over",
         "peak FLOPS ÷ bandwidth × bytes a weight ÷ 2",
         "A weight is read once and does 2 FLOPs for each token in the batch. Smaller weights reach the ridge sooner, "
         "which is why weight-only quantization gains little at large batches.",
         "Taking the ridge point for the batch, whatever the weights' size.",
         "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/applied-inference.md#L149-L159", ridgeBatch},
        {"drill-prefill-time", "8.1", "The time to read a prompt", "2 × parameters × prompt tokens ÷ FLOPS reached",
         "Prefill is compute-bound, so the time to the first token grows with the prompt and falls with the FLOPS.",
         "Using training's 6 FLOPs, or the datasheet's peak.",
         "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/applied-inference.md#L259", prefillTime},
        {"drill-speculative-tokens", "4.6", "Tokens from speculative decoding",
         "(1 − a^(k + 1)) ÷ (1 − a), for k drafts each accepted with probability a",
         "A draft token counts only if all before it were accepted, so longer drafts bring less and less.",
         "Multiplying the draft's length by the acceptance rate.",
         "https://github.com/bentoml/llm-inference-handbook/blob/65b6a284c570/docs/inference-optimization/"
         "speculative-decoding.md#L100-L117",
         speculation},
        {"drill-requests-in-flight", "8.3", "Requests in flight", "arrivals a second × seconds that a request stays",
         "This is Little's law. It gives the concurrency that the replicas' batches and KV pools must hold together.",
         "Sizing for the arrivals in one second.",
         "https://github.com/modal-labs/gpu-glossary/blob/ec7919a49dc8/gpu-glossary/perf/littles-law.md#L5-L14",
         littlesLaw},
    };
}

} // namespace app
