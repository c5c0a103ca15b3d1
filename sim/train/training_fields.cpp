#include "sim/train/training_fields.h"

#include "sim/field_makers.h"

#include <array>
#include <cmath>

namespace sim {
namespace {

constexpr Count kMostTrainingGpus = 1 << 20;
constexpr Count kMostRank = 1 << 12;

Field gpusField()
{
    Field field{FieldId::Gpus, "gpus", "GPUs", "GPUs in the training run; by default, TP degree × pipeline stages",
                doublings(1, 1024)};
    field.get = [](const Scenario& s) { return formatCount(s.trainingGpus()); };
    field.stored = [](const Scenario& s) { return std::to_string(s.trainingGpus()); };
    field.copy = copier(&Scenario::gpuCount);
    field.set = [](Scenario& s, std::string_view text) { s.gpuCount = parseCount(text, 1, kMostTrainingGpus); };
    field.position = [](const Scenario& s) { return std::log(real(s.trainingGpus())); };
    return field;
}

Count parseZero(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, Count>, 9> kStages{{{"0", 0},
                                                                         {"1", 1},
                                                                         {"2", 2},
                                                                         {"3", 3},
                                                                         {"ddp", 0},
                                                                         {"no_shard", 0},
                                                                         {"shard_grad_op", 2},
                                                                         {"full_shard", 3},
                                                                         {"fsdp", 3}}};
    std::string name(text);
    std::ranges::replace(name, '-', '_');
    for (const auto& [key, stage] : kStages) {
        if (sameIgnoringCase(key, name)) {
            return stage;
        }
    }
    throw InputError(inQuotes(text) + " is not 0, 1, 2 or 3, or FSDP's no_shard, shard_grad_op or full_shard");
}

Field zeroField()
{
    Field field{FieldId::Zero,
                "zero",
                "ZeRO stage",
                "1 shards the optimizer, 2 (FSDP's shard_grad_op) also gradients, 3 (full_shard) also weights",
                {"0", "1", "2", "3"}};
    field.get = [](const Scenario& s) { return std::to_string(s.zero); };
    field.stored = field.get;
    field.copy = copier(&Scenario::zero);
    field.set = [](Scenario& s, std::string_view text) { s.zero = parseZero(text); };
    field.position = [](const Scenario& s) { return real(s.zero); };
    return field;
}

} // namespace

std::vector<Field> trainingFields()
{
    using Id = FieldId;
    return {
        gpusField(),
        sliderChoiceField({Id::Method,
                           "method",
                           "Method",
                           "full trains every weight; lora trains adapters; qlora, adapters over 4-bit weights",
                           {"Full", "LoRA", "QLoRA"}},
                          &Scenario::method, {"full", "lora", "qlora"}),
        zeroField(),
        sliderChoiceField({Id::Recompute,
                           "recompute",
                           "Recomputation",
                           "What the backward pass computes again: none, selective (attention scores) or full",
                           {"none", "selective", "full"}},
                          &Scenario::recompute),
        countField({Id::Pp, "pp", "Pipeline stages", "GPUs that each take a run of the layers", doublings(1, 16)},
                   &Scenario::pp, kMostGpus),
        switchField({Id::SequenceParallel, "sequence_parallel", "Sequence parallelism",
                     "on: the TP GPUs also split the activations of norms and dropout"},
                    &Scenario::sequenceParallel),
        switchField({Id::FlashAttention, "flash_attention", "FlashAttention", "on: attention scores are never stored"},
                    &Scenario::flashAttention),
        countField({Id::LoraRank, "lora_rank", "LoRA rank", "The inner size of each adapter", doublings(1, 256)},
                   &Scenario::loraRank, kMostRank),
        choiceField({Id::LoraTargets,
                     "lora_targets",
                     "LoRA targets",
                     "The matrices that get an adapter: query-value, attention or all",
                     {"query-value", "attention", "all"}},
                    &Scenario::loraTargets),
        switchField({Id::DoubleQuantization, "double_quantization", "Double quantization",
                     "on: QLoRA also quantizes its scales, for 4.127 bits a weight in place of 4.5"},
                    &Scenario::doubleQuantization),
    };
}

} // namespace sim
