#include "sim/fields.h"

#include "sim/error.h"
#include "sim/field_makers.h"
#include "sim/serve/serving_fields.h"
#include "sim/text.h"
#include "sim/train/training_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sim {
namespace {

constexpr std::string_view kUnlimited = "unlimited";

Field precisionField(Field field, Precision Scenario::* member)
{
    field.get = [=](const Scenario& s) { return std::string(info(s.*member).name); };
    field.stored = [=](const Scenario& s) { return std::string(info(s.*member).key); };
    field.copy = copier(member);
    field.set = [=](Scenario& s, std::string_view text) { s.*member = parsePrecision(text); };
    // Fewer bits lie to the right; among formats of one size, the order is that of the enum.
    field.position = [=](const Scenario& s) {
        return -info(s.*member).weightBits + static_cast<int>(s.*member) * 1e-3;
    };
    return field;
}

template <typename Number, typename Parse>
Field limitField(Field field, std::optional<Number> Scenario::* member, Parse parse)
{
    field.get = [=](const Scenario& s) {
        const std::optional<Number>& limit = s.*member;
        return limit ? fmt::to_string(*limit) : std::string(kUnlimited);
    };
    field.stored = field.get;
    field.copy = copier(member);
    field.set = [=](Scenario& s, std::string_view text) {
        s.*member = sameIgnoringCase(text, kUnlimited) ? std::nullopt : std::optional<Number>(parse(text));
    };
    return field;
}

Field modelField()
{
    Field field{FieldId::Model, "model", "Model", "A catalogue name, a Hugging Face config.json, or its folder"};
    for (const Model& model : models()) {
        field.stops.push_back(model.name);
    }
    field.get = [](const Scenario& s) { return s.model.name; };
    field.stored = field.get;
    field.copy = copier(&Scenario::model);
    field.set = [names = field.stops](Scenario& s, std::string_view text) {
        const Model* model = findModel(text);
        if (model == nullptr) {
            throw InputError(inQuotes(text) + " is neither a file nor one of " + listed(names));
        }
        s.setModel(*model);
    };
    return field;
}

Field gpuField()
{
    Field field{FieldId::Gpu, "gpu", "GPU", "A catalogue id, such as a100-80gb"};
    std::vector<std::string> ids;
    for (const Gpu& gpu : gpus()) {
        field.stops.push_back(gpu.name);
        ids.push_back(gpu.id);
    }
    field.get = [](const Scenario& s) { return s.gpu.name; };
    field.stored = [](const Scenario& s) { return s.gpu.id; };
    field.copy = copier(&Scenario::gpu);
    field.set = [ids](Scenario& s, std::string_view text) {
        const Gpu* gpu = findGpu(text);
        if (gpu == nullptr) {
            throw InputError(inQuotes(text) + " is not one of " + listed(ids));
        }
        s.gpu = *gpu;
    };
    return field;
}

Field blockField()
{
    Field field{FieldId::Block, "block", "KV block size",
                "Tokens in a KV block, or off to reserve the full length for every sequence", doublings(8, 256)};
    field.stops.emplace_back("off");
    field.get = [](const Scenario& s) { return s.blockSize() == kNoPaging ? "off" : formatCount(s.blockSize()); };
    field.stored = [](const Scenario& s) { return s.blockSize() == kNoPaging ? "off" : std::to_string(s.blockSize()); };
    field.copy = copier(&Scenario::block);
    field.set = [](Scenario& s, std::string_view text) { s.block = parseBlock(text); };
    field.position = [](const Scenario& s) {
        return std::log(real(s.blockSize() == kNoPaging ? kMostTokens * kMostTokens : s.blockSize()));
    };
    return field;
}

Field memoryFractionField()
{
    Field field{FieldId::MemoryFraction, "memory_fraction", "Memory fraction",
                "The engine's share: of the whole GPU in vLLM, of what is free after loading in TensorRT-LLM"};
    field.get = [](const Scenario& s) { return fmt::to_string(s.memoryFraction); };
    field.stored = field.get;
    field.copy = copier(&Scenario::memoryFraction);
    field.set = [](Scenario& s, std::string_view text) { s.memoryFraction = parsePositive(text, 1); };
    return field;
}

std::vector<Field> inferenceFields()
{
    using Id = FieldId;
    return {
        modelField(),
        gpuField(),
        choiceField({Id::Engine,
                     "engine",
                     "Engine",
                     "The serving engine: TensorRT-LLM (trtllm) or vLLM",
                     {engineName(Engine::TensorRtLlm), engineName(Engine::Vllm)}},
                    &Scenario::engine, {"trtllm", "vllm"}),
        precisionField({Id::Weights,
                        "weights",
                        "Weight precision",
                        "fp32, fp16, bf16, fp8, int8, int4, nvfp4 or mxfp4",
                        {"FP32", "FP16", "FP8", "INT8", "NVFP4", "INT4"}},
                       &Scenario::weights),
        precisionField({Id::Kv,
                        "kv",
                        "KV precision",
                        "The cache's own precision, from the same list as the weights'",
                        {"FP32", "FP16", "FP8", "INT8", "NVFP4"}},
                       &Scenario::kv),
        countField({Id::Seq, "seq", "Sequence length", "The longest a sequence may be, in tokens",
                    halfDoublings(128, 131'072)},
                   &Scenario::seq, kMostTokens),
        choiceField({Id::Lengths,
                     "lengths",
                     "Lengths",
                     "full: every sequence is at the limit; mixed: spread evenly up to it",
                     {"full", "mixed"}},
                    &Scenario::lengths),
        countField(
            {Id::Batch, "batch", "Batch", "Sequences in flight; in training, the micro-batch", halfDoublings(1, 1024)},
            &Scenario::batch, kMostRequests),
        blockField(),
        countField({Id::Tp, "tp", "TP degree", "GPUs that split each layer by tensor parallelism", doublings(1, 16)},
                   &Scenario::tp, kMostGpus),
        countField({Id::Input, "input", "Prompt tokens", "Tokens in each request's prompt", doublings(1, 32'768)},
                   &Scenario::input, kMostTokens),
        countField({Id::Output, "output", "Output tokens", "Tokens generated for each request", doublings(1, 8192)},
                   &Scenario::output, kMostTokens),
        choiceField({Id::Load,
                     "load",
                     "Load",
                     "static: one batch together; concurrent: clients that each resend; saturated: a full queue",
                     {"static", "concurrent", "saturated"}},
                    &Scenario::load),
        countField({Id::Requests, "requests", "Queued requests",
                    "Requests queued under a saturated load, or served in a simulation"},
                   &Scenario::requests, kMostRequests),
        memoryFractionField(),
        limitField({Id::LimitGib, "limit_gib", "Memory allowed (GiB)", "GiB that the situation allows on each GPU"},
                   &Scenario::limitGib, [](std::string_view text) { return parsePositive(text, 100'000); }),
        limitField({Id::GpusAvailable, "gpus_available", "GPUs available", "GPUs that the situation allows"},
                   &Scenario::gpusAvailable, [](std::string_view text) { return parseCount(text, 1, kMostGpus); }),
        limitField({Id::WaitingRequests, "waiting_requests", "Requests waiting", "Requests that there are to batch"},
                   &Scenario::waitingRequests,
                   [](std::string_view text) { return parseCount(text, 1, kMostRequests); }),
    };
}

std::vector<Use> usesOfInferenceField(FieldId id)
{
    switch (id) {
    case FieldId::Model:
    case FieldId::Gpu:
    case FieldId::Seq:
    case FieldId::Tp:
    case FieldId::LimitGib:
    case FieldId::GpusAvailable:
        return {Use::Inference, Use::Serving, Use::Training};
    case FieldId::Engine:
    case FieldId::Weights:
    case FieldId::Kv:
    case FieldId::Block:
    case FieldId::Requests:
    case FieldId::MemoryFraction:
        return {Use::Inference, Use::Serving};
    case FieldId::Batch:
        return {Use::Inference, Use::Training};
    default:
        return {Use::Inference};
    }
}

std::vector<Field> describeFields()
{
    std::vector<Field> all = inferenceFields();
    for (Field& each : all) {
        each.uses = usesOfInferenceField(each.id);
    }
    for (const auto& [use, own] :
         {std::pair(Use::Serving, servingFields()), std::pair(Use::Training, trainingFields())}) {
        for (const Field& each : own) {
            all.emplace_back(each).uses = {use};
        }
    }
    return all;
}

} // namespace

const std::vector<Field>& fields()
{
    static const std::vector<Field> all = describeFields();
    return all;
}

const Field& field(FieldId id)
{
    return *std::ranges::find(fields(), id, &Field::id);
}

const Field* findField(std::string_view key)
{
    const auto found = std::ranges::find(fields(), key, &Field::key);
    return found == fields().end() ? nullptr : &*found;
}

Count parseBlock(std::string_view text)
{
    try {
        return sameIgnoringCase(text, "off") ? kNoPaging : parseCount(text, 1, kMostTokens);
    } catch (const InputError& error) {
        throw InputError(std::string(error.what()) + ", or off");
    }
}

std::vector<FieldId> differences(const Scenario& before, const Scenario& after)
{
    std::vector<FieldId> changed;
    for (const Field& each : fields()) {
        if (each.id == FieldId::Gpus && !before.gpuCount && !after.gpuCount) {
            continue; // It only follows the TP and pipeline degrees.
        }
        // Two models, GPUs or workloads may share a name.
        if (each.get(before) != each.get(after) || (each.id == FieldId::Model && before.model != after.model) ||
            (each.id == FieldId::Gpu && before.gpu != after.gpu) ||
            (each.id == FieldId::Workload && before.workload != after.workload)) {
            changed.push_back(each.id);
        }
    }
    return changed;
}

void copyDifferences(const Scenario& before, const Scenario& after, Scenario& target)
{
    for (const FieldId id : differences(before, after)) {
        field(id).copy(after, target);
    }
}

std::size_t nearestStop(const Field& field, const Scenario& scenario)
{
    const double position = field.position(scenario);
    const auto nearest = std::ranges::min_element(field.stops, {}, [&](const std::string& stop) {
        return std::abs(field.position(field.with(scenario, stop)) - position);
    });
    return static_cast<std::size_t>(nearest - field.stops.begin());
}

} // namespace sim
