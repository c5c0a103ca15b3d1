#include "app/drills/calculation.h"
#include "sim/model/tensors.h"
#include "sim/rules_of_thumb.h"
#include "sim/train/training.h"

namespace app {
namespace {

using sim::Count;
using sim::formatCount;
using sim::real;

constexpr const char* kRecipe =
    "Weights and gradients are 16-bit, and Adam keeps a master weight and two moments in FP32.";

/// A size that is in proportion to the parameters, for as many as the stem states.
double forShownParameters(double bytes, const sim::Model& model)
{
    return bytes * shownParameters(model) / real(sim::parameterCount(model));
}

/// Small enough to train with no tensor or pipeline parallelism.
bool isSmall(const sim::Model& model)
{
    return isPlain(model) && real(sim::parameterCount(model)) < 9e9;
}

Drawn modelStates(Dice& dice)
{
    const sim::Scenario scenario = dice.scenario(isPlain);
    const double parameters = shownParameters(scenario.model);
    return Calculation{
        fmt::format("All {} parameters of {} are trained. {} Before any sharding or activations, how much memory does "
                    "that take?",
                    kInBillions(parameters), scenario.model.name, kRecipe),
        kInGib,
        forShownParameters(sim::trainingBudget(scenario).modelStates(), scenario.model),
        fmt::format("{} × (2 + 2 + 12) bytes ÷ 2³⁰", kInBillions(parameters)),
        {{"weights-alone", 2 * parameters, "This is the weights alone, as in inference."},
         {"no-optimizer", 4 * parameters, "This leaves out the optimizer, which is three quarters of the total."},
         {"no-master", 12 * parameters, "This leaves out the FP32 master weights."},
         {"half-optimizer", 10 * parameters, "This keeps the optimizer's three values in 16 bits, not 32."},
         {"fp32-gradients", 18 * parameters, "This keeps the gradients in FP32. Some recipes do, but not this one."},
         {"all-fp32", 20 * parameters, "This takes 4 bytes for all five values. Two of them are 16-bit."},
         {"eight-a-moment", 24 * parameters,
          "This gives each of Adam's moments 8 bytes. That is the size of the two together."},
         {"bits", 128 * parameters, "This adds up the bits of the five values, not their bytes."}}};
}

Drawn zeroStates(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.gpuCount = dice.oneOf({4, 8, 16, 32, 64});
    scenario.zero = dice.between(1, 3);
    const double parameters = shownParameters(scenario.model);
    const double gpus = real(scenario.trainingGpus());
    const auto sharding = [&](double bytes) { return parameters * (16 - bytes + bytes / gpus); };
    const char* bytes = std::array{"4 + 12", "2 + 14", "16"}.at(scenario.zero - 1);
    const double key = forShownParameters(sim::trainingBudget(scenario).modelStates(), scenario.model);
    // No GPU would hold more, beside its activations.
    if (key > 120 * sim::kGib) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("All {} parameters of {} are trained on {} data-parallel GPUs with ZeRO stage {}. {} How much of "
                    "these states does each GPU hold?",
                    kInBillions(parameters), scenario.model.name, gpus, scenario.zero, kRecipe),
        kInGib,
        key,
        fmt::format("{} × ({} ÷ {}) bytes ÷ 2³⁰", kInBillions(parameters), bytes, gpus),
        {{"stage-0", sharding(0), "This shards nothing, as in plain data parallelism."},
         {"stage-1", sharding(12), "This is stage 1, which shards the optimizer's state and nothing else."},
         {"stage-2", sharding(14), "This is stage 2, which shards the optimizer's state and the gradients."},
         {"stage-3", sharding(16), "This is stage 3, which shards the weights as well."},
         {"weights-first", sharding(2), "This shards the weights alone. ZeRO starts with the optimizer's state."},
         {"master-unsharded", key + parameters * 4 * (1 - 1 / gpus),
          "This keeps the master weights whole. They are sharded with the rest of the optimizer's state."},
         {"optimizer-share", parameters * 12 / gpus, "This is the GPU's share of the optimizer's state, and no more."},
         {"weights-share", parameters * 2 / gpus, "This is a share of the weights, and no more."}}};
}

Drawn loraParameters(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isGrouped);
    scenario.method = sim::Method::Lora;
    scenario.loraRank = dice.oneOf({4, 8, 16, 32, 64});
    const sim::Model& model = scenario.model;
    const Count queries = model.heads * model.headSize;
    const Count values = model.kvHeads * model.headSize;
    const double key = real(sim::trainableParameters(scenario));
    const double each = real(scenario.loraRank * model.layers);
    return Calculation{
        fmt::format("{0} has {1} layers. In each, the query projection maps {2} inputs to {3} outputs, and the value "
                    "projection maps {2} to {4}. LoRA of rank {5} adapts these two. How many parameters are trained?",
                    model.name, model.layers, formatCount(model.hidden), formatCount(queries), formatCount(values),
                    scenario.loraRank),
        kInMillions,
        key,
        fmt::format("{0} layers × {1} × ({2} + {3} + {2} + {4})", model.layers, scenario.loraRank,
                    formatCount(model.hidden), formatCount(queries), formatCount(values)),
        {{"one-matrix", each * real(queries + values), "This counts only the second matrix of each adapter's pair."},
         {"queries-alone", each * real(model.hidden + queries), "This leaves out the value projection."},
         {"values-alone", each * real(model.hidden + values), "This leaves out the query projection."},
         {"with-keys", key + each * real(model.hidden + values),
          "This adapts the key projection too, which is not a target here."},
         {"square-values", each * 2 * real(model.hidden + queries),
          "This makes the value projection as wide as the query's. Grouped-query attention narrows it."},
         {"one-layer", key / real(model.layers), "This is one layer's adapters."},
         {"pair-twice", 2 * key, "This doubles for the pair of matrices, which inputs plus outputs already covers."},
         {"full", real(model.layers * model.hidden * (queries + values)),
          "This is the two projections themselves, which stay frozen."}}};
}

Drawn loraStates(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.method = sim::Method::Lora;
    scenario.loraTargets = sim::LoraTargets::All;
    scenario.loraRank = dice.oneOf({32, 64, 128});
    const double base = shownParameters(scenario.model);
    const double adapters = kInMillions.shown(real(sim::trainableParameters(scenario)));
    const double key = 2 * base + 16 * adapters;
    if (!agrees(key, sim::trainingBudget(scenario).modelStates())) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format(
            "LoRA trains {} parameters on a frozen base of {}. {} Before activations, how much memory does that take?",
            kInMillions(adapters), kInBillions(base), kRecipe),
        kInGib,
        key,
        fmt::format("({} × 2 + {} × 16) bytes ÷ 2³⁰", kInBillions(base), kInMillions(adapters)),
        {{"adapters-alone", 16 * adapters, "This leaves out the base. Frozen weights must still be in memory."},
         {"no-optimizer", 2 * base + 4 * adapters, "This leaves out the adapters' optimizer state."},
         {"four-bit-base", base / 2 + 16 * adapters, "This stores the base in 4 bits, which is QLoRA."},
         {"base-gradients", 4 * base + 16 * adapters, "This stores gradients for the base. Frozen weights get none."},
         {"base-master", 6 * base + 16 * adapters,
          "This keeps FP32 master weights for the base, which is never updated."},
         {"full", 16 * (base + adapters), "This gives the base gradients and optimizer state, as in full tuning."}}};
}

Drawn checkpoints(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isSmall);
    scenario.recompute = sim::Recompute::Full;
    scenario.seq = std::min<Count>(scenario.model.context, dice.oneOf({2048, 4096, 8192}));
    scenario.batch = dice.oneOf({2, 4, 6, 8});
    const sim::Model& model = scenario.model;
    const Count accumulation = dice.oneOf({4, 8, 16});
    const double key = sim::trainingBudget(scenario).layerActivations;
    return Calculation{
        fmt::format("{} has {} layers and a hidden size of {}. It trains in BF16 with full activation recomputation, "
                    "one checkpoint a layer, on micro-batches of {} sequences of {} tokens, accumulated over {} steps. "
                    "With no model parallelism, how much memory do the checkpoints take on each GPU?",
                    model.name, model.layers, formatCount(model.hidden), scenario.batch, formatCount(scenario.seq),
                    accumulation),
        kInGib,
        key,
        fmt::format("{} layers × {} × {} tokens × {} × 2 bytes", model.layers, scenario.batch,
                    formatCount(scenario.seq), formatCount(model.hidden)),
        {{"accumulated", key * real(accumulation),
          "This keeps every micro-batch. Each is freed by its own backward pass."},
         {"one-layer", key / real(model.layers), "This is one checkpoint. Each layer's input is kept."},
         {"one-sequence", key / real(scenario.batch), "This is one sequence of the micro-batch."},
         {"values", key / 2, "This counts values, not bytes. BF16 takes 2 bytes a value."},
         {"square-root", key / std::sqrt(real(model.layers)),
          "This keeps √layers checkpoints, as another scheme does. Here each layer has one."},
         {"both-ends", key * 2, "This keeps each layer's output too, but that is the next layer's input."},
         {"not-recomputed", key * 17,
          "This keeps about 34 bytes for each input value, as a layer does without recomputation."}}};
}

Drawn logits(Dice& dice)
{
    sim::Scenario scenario = dice.scenario(isPlain);
    scenario.seq = std::min<Count>(scenario.model.context, dice.oneOf({2048, 4096, 8192}));
    scenario.batch = dice.oneOf({2, 4, 6, 8});
    const sim::Model& model = scenario.model;
    const double key = sim::trainingBudget(scenario).logits;
    return Calculation{
        fmt::format("{} has {} layers, a hidden size of {} and a vocabulary of {}. It trains on micro-batches of {} "
                    "sequences of {} tokens, and the loss takes the logits in FP32, unchunked. How large is one copy "
                    "of a micro-batch's logits?",
                    model.name, model.layers, formatCount(model.hidden), formatCount(model.vocabulary), scenario.batch,
                    formatCount(scenario.seq)),
        kInGib,
        key,
        fmt::format("{} × {} tokens × {} × 4 bytes", scenario.batch, formatCount(scenario.seq),
                    formatCount(model.vocabulary)),
        {{"hidden", key * real(model.hidden) / real(model.vocabulary),
          "This is the last hidden state. The head widens it to the vocabulary."},
         {"two-bytes", key / 2, "This takes 2 bytes a logit. FP32 takes 4."},
         {"one-sequence", key / real(scenario.batch), "This is one sequence of the micro-batch."},
         {"values", key / 4, "This counts logits, not bytes. FP32 takes 4 bytes each."},
         {"with-gradient", key * 2, "This adds their gradient, which is a second tensor of the same size."},
         {"bits", key * 8, "This multiplies by the 32 bits of a logit, not its 4 bytes."},
         {"each-layer", key * real(model.layers), "This gives each layer logits. Only the output head makes them."}}};
}

Drawn globalBatch(Dice& dice)
{
    sim::Scenario scenario;
    scenario.tp = dice.oneOf({2, 4, 8});
    scenario.pp = dice.oneOf({2, 4});
    scenario.gpuCount = scenario.tp * scenario.pp * dice.oneOf({2, 4, 8, 16});
    const Count micro = dice.oneOf({1, 2, 4});
    const Count steps = dice.oneOf({8, 12, 16, 32});
    const double key = real(sim::globalBatch(micro, steps, scenario.dataParallel()));
    return Calculation{
        fmt::format(
            "A run uses {} GPUs, with tensor parallelism of {} and pipeline parallelism of {}. The micro-batch size is "
            "{}, and each replica accumulates {} micro-batches. How many sequences go into one optimizer step?",
            scenario.trainingGpus(), scenario.tp, scenario.pp, micro, steps),
        kWhole,
        key,
        fmt::format("{} × {} × {} ÷ ({} × {})", micro, steps, scenario.trainingGpus(), scenario.tp, scenario.pp),
        {{"every-gpu", key * real(scenario.tp * scenario.pp),
          "This gives every GPU its own data. Only replicas have that."},
         {"tensor-ranks", key * real(scenario.tp),
          "This counts the tensor-parallel GPUs, which all see the same sequences."},
         {"stages", key * real(scenario.pp), "This counts the pipeline's stages, which all see the same sequences."},
         {"no-accumulation", key / real(steps), "This leaves out the accumulation."},
         {"one-replica", real(micro * steps), "This is one replica's share. The replicas' gradients are combined."},
         {"no-micro-batch", key / real(micro), "This counts micro-batches, not the sequences in them."}}};
}

Drawn optimizerSteps(Dice& dice)
{
    const Count gpus = dice.oneOf({2, 4, 8});
    const Count micro = dice.oneOf({2, 4, 8});
    const Count steps = dice.oneOf({4, 8, 16});
    const Count epochs = dice.between(2, 4);
    const Count batch = sim::globalBatch(micro, steps, gpus);
    const Count examples = batch * 25 * dice.between(2, 12);
    const double key = real(sim::optimizerSteps(examples, epochs, batch));
    return Calculation{
        fmt::format("A model is tuned for {} epochs on {} examples, without packing, on {} data-parallel GPUs. Each "
                    "takes micro-batches of {} and accumulates {} of them. How many optimizer steps must the "
                    "learning-rate schedule cover?",
                    epochs, formatCount(examples), gpus, micro, steps),
        kWhole,
        key,
        fmt::format("{} × {} ÷ ({} × {} × {})", epochs, formatCount(examples), gpus, micro, steps),
        {{"no-accumulation", key * real(steps),
          "This counts a GPU's micro-batches. The optimizer waits for the accumulation."},
         {"one-gpu", key * real(gpus), "This shows every example to each GPU. The GPUs divide them."},
         {"no-micro-batch", key * real(micro), "This takes one example for each micro-batch."},
         {"one-epoch", key / real(epochs), "This is one epoch."},
         {"gpus-twice", key / real(gpus), "This divides by the GPUs twice: they are already in the global batch."},
         {"accumulation-twice", key / real(steps), "This divides by the accumulation twice."}}};
}

Drawn bubble(Dice& dice)
{
    const Count stages = dice.oneOf({4, 6, 8, 12, 16});
    const Count batches = stages * dice.between(1, 4);
    const double key = sim::pipelineBubble(stages, batches);
    return Calculation{
        fmt::format("A pipeline has {} equal stages, and runs {} micro-batches in each step, without interleaving. "
                    "Communication is free. For what share of the whole step is a stage idle?",
                    stages, batches),
        kInPercent,
        key,
        fmt::format("({0} − 1) ÷ ({1} + {0} − 1)", stages, batches),
        {{"against-work", real(stages - 1) / real(batches),
          "This is idle time over working time, not over the whole step."},
         {"busy", 1 - key, "This is the share in which a stage is busy."},
         {"one-micro-batch", sim::pipelineBubble(stages, 1),
          "This sends a single batch through, so one stage works at a time."},
         {"one-slot", 1 / real(batches + stages - 1),
          "This idles a stage for one slot. It waits for all the other stages."},
         {"one-stage", 1 / real(stages), "This is one stage's share of the model, which says nothing of waiting."},
         {"fill-alone", key / 2, "This counts filling the pipeline, but not draining it."}},
        0.99};
}

Drawn allReduce(Dice& dice)
{
    const sim::Scenario scenario = dice.scenario(isSmall);
    const double parameters = shownParameters(scenario.model);
    const Count gpus = dice.oneOf({3, 4, 6, 8});
    const double gradients = forShownParameters(sim::trainingBudget(scenario).gradients, scenario.model);
    const double key = sim::ringAllReduceBytes(gradients, gpus);
    return Calculation{
        fmt::format("A model with {} parameters trains on {} data-parallel GPUs. Its BF16 gradients are combined by a "
                    "ring all-reduce. How much does each GPU send in one all-reduce?",
                    kInBillions(parameters), gpus),
        kInGb,
        key,
        fmt::format("2 × ({0} − 1) ÷ {0} × {1} × 2 bytes", gpus, kInBillions(parameters)),
        {{"one-phase", key / 2, "This is the reduce-scatter alone. An all-gather of the same size follows."},
         {"one-copy", gradients, "This sends the gradients once. A ring sends all but one shard of them, twice."},
         {"one-shard", gradients / real(gpus), "This is one shard, which is what a GPU sends in each of many turns."},
         {"to-each", gradients * real(gpus - 1), "This sends everything to every other GPU, which a ring avoids."},
         {"whole-ring", key * real(gpus), "This is what all the GPUs send together."},
         {"fp32", key * 2, "This takes 4 bytes a gradient. BF16 takes 2."}}};
}

Drawn trainingTime(Dice& dice)
{
    constexpr double kHour = 3600;
    const double parameters = shownParameters(dice.scenario(isPlain).model);
    const Count billions = dice.oneOf({2, 5, 10, 20, 50});
    const Count gpus = dice.oneOf({16, 32, 64, 128});
    const Count teraflops = dice.oneOf({150, 300, 400, 450});
    const double key = sim::trainingFlops(parameters, 1e9 * real(billions)) / (1e12 * real(gpus * teraflops));
    if (key < 2 * kHour || parameters > 2e9 * real(gpus)) {
        return std::nullopt;
    }
    return Calculation{
        fmt::format("A dense model with {} parameters is trained on {} billion tokens, without recomputation. Each of "
                    "{} GPUs sustains {} TFLOPS. Leaving out attention scores, about how long does it take?",
                    kInBillions(parameters), billions, gpus, teraflops),
        {kHour, " hours"},
        key,
        fmt::format("6 × {} × {} billion ÷ ({} × {} TFLOPS)", kInBillions(parameters), billions, gpus, teraflops),
        {{"forward-alone", key / 3, "This counts the forward pass alone."},
         {"equal-passes", key * 2 / 3,
          "This makes the backward pass as cheap as the forward one. It costs twice as much."},
         {"multiply-adds", key / 2, "This counts a multiply and an add as one FLOP."},
         {"recomputed", key * 4 / 3, "This counts a second forward pass, which only recomputation needs."},
         {"bytes-too", key * 2, "This also multiplies by 2 bytes a weight. Bytes do not enter a count of FLOPs."},
         {"gpu-hours", key * real(gpus), "This is the GPU-hours, not the time on the clock."}}};
}

constexpr std::string_view kActivationSource =
    "https://github.com/stas00/ml-engineering/blob/744d01e18b79/training/performance/README.md#L265-L278";

} // namespace

std::vector<Drill> trainingDrills()
{
    return {
        {"drill-training-state", "7.2", "Memory in mixed-precision training",
         "parameters × (2 for weights + 2 for gradients + 12 for Adam) bytes",
         "Training needs about eight times the memory of 16-bit inference before any activations, and most of it is "
         "the optimizer's. Recipes that keep FP32 gradients take 18 or 20 bytes.",
         "Sizing training by the weights.",
         "https://github.com/stas00/ml-engineering/blob/744d01e18b79/training/performance/README.md#L242-L257",
         modelStates},
        {"drill-zero-state", "7.1", "Memory under ZeRO",
         "bytes a parameter on n GPUs: stage 1, 4 + 12 ÷ n; stage 2, 2 + 14 ÷ n; stage 3, 16 ÷ n",
         "Each stage shards one more thing: the optimizer's state, then the gradients, then the weights. None shards "
         "the activations.",
         "Dividing everything by the GPUs, whatever the stage.",
         "https://github.com/deepspeedai/DeepSpeed/blob/edaa72212672/docs/_tutorials/zero.md#L14-L18", zeroStates},
        {"drill-lora-parameters", "5.2", "LoRA's parameters",
         "rank × (inputs + outputs), summed over the adapted matrices",
         "An adapter is two thin matrices: one from the inputs down to the rank, and one from the rank up to the "
         "outputs.",
         "Counting one of the pair, or treating every projection as square.",
         "https://github.com/huggingface/peft/blob/5d602fdbff04/src/peft/tuners/lora/layer.py#L263-L264",
         loraParameters},
        {"drill-lora-state", "5.2", "Memory under LoRA", "frozen parameters × 2 bytes + trained parameters × 16 bytes",
         "LoRA removes the base's gradients and optimizer state. The base itself stays, and only quantizing or "
         "sharding it lowers that floor.",
         "Expecting memory to fall as far as the trained parameters do.",
         "https://github.com/huggingface/peft/blob/5d602fdbff04/docs/source/developer_guides/"
         "memory_efficient_training.md#L26-L32",
         loraStates},
        {"drill-checkpoints", "7.2", "Activations under full recomputation",
         "layers × micro-batch × tokens × hidden size × 2 bytes",
         "Only each layer's input is kept, and the rest is computed again. Activations follow the micro-batch, not the "
         "accumulated batch.",
         "Multiplying by the accumulation steps.", kActivationSource, checkpoints},
        {"drill-logits", "7.4", "The size of the logits", "micro-batch × tokens × vocabulary × bytes a value",
         "Training scores the whole vocabulary at every position. With a large vocabulary, this one tensor can be what "
         "runs out of memory.",
         "Sizing the logits by the hidden state.", kActivationSource, logits},
        {"drill-global-batch", "7.3", "The effective batch size",
         "micro-batch × accumulation × GPUs ÷ (tensor × pipeline degree)",
         "Only data-parallel replicas see different data. The GPUs within one replica work on the same sequences.",
         "Multiplying by every GPU.",
         "https://github.com/stas00/ml-engineering/blob/744d01e18b79/training/model-parallelism/README.md#L230-L236",
         globalBatch},
        {"drill-optimizer-steps", "4.4", "Steps in a run", "epochs × examples ÷ effective batch size",
         "Warm-up and decay are counted in optimizer steps, so more GPUs or more accumulation shorten the schedule.",
         "Counting micro-batches as steps.",
         "https://github.com/huggingface/accelerate/blob/16cb6eb80dd9/examples/by_feature/"
         "deepspeed_with_config_support.py#L549-L552",
         optimizerSteps},
        {"drill-pipeline-bubble", "7.1", "The pipeline bubble", "(stages − 1) ÷ (micro-batches + stages − 1)",
         "Each stage waits while the pipeline fills and drains. More micro-batches spread that fixed wait over more "
         "work.",
         "Dividing by the working time, not by the whole step.",
         "https://github.com/lilianweng/lilianweng.github.io/blob/95ba34c87d54/posts/2021-09-25-train-large/"
         "index.html#L326-L332",
         bubble},
        {"drill-all-reduce", "7.1", "Traffic in an all-reduce", "2 × (GPUs − 1) ÷ GPUs × bytes of gradients",
         "A ring does a reduce-scatter and then an all-gather. Each GPU sends less than twice the payload, however "
         "many GPUs there are.",
         "Expecting each GPU's traffic to grow in step with the GPUs.",
         "https://github.com/stas00/ml-engineering/blob/744d01e18b79/network/README.md#L1039", allReduce},
        {"drill-training-time", "7.2", "The time to train", "6 × parameters × tokens ÷ FLOPS reached by all the GPUs",
         "For each parameter and token, the forward pass takes 2 FLOPs and the backward pass takes 4.",
         "Counting the forward pass alone.",
         "https://github.com/jax-ml/scaling-book/blob/0819a7d8c55d/applied-training.md#L118-L138", trainingTime},
    };
}

} // namespace app
