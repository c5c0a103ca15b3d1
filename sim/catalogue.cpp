#include "sim/catalogue.h"

#include "sim/model/config.h"
#include "sim/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace embedded {
std::string_view modelCatalogue();
std::string_view gpuCatalogue();
} // namespace embedded

namespace sim {
namespace {

Gpu readGpu(const nlohmann::json& entry)
{
    const auto scaled = [&](const char* key, double unit) {
        return entry.at(key).is_null() ? 0 : entry.at(key).get<double>() * unit;
    };
    return {.id = entry.at("id"),
            .name = entry.at("name"),
            .memory = scaled("memory_mib", kMib),
            .bandwidth = scaled("bandwidth_gb_s", 1e9),
            .link = scaled("interconnect_gb_s_per_direction", 1e9),
            .fp16Flops = scaled("fp16_dense_tflops", 1e12),
            .fp8Flops = scaled("fp8_dense_tflops", 1e12),
            .fp4Flops = scaled("fp4_dense_tflops", 1e12),
            .computeCapability = parsePositive(entry.at("compute_capability").get<std::string>(), 100)};
}

Model readModel(const nlohmann::json& entry)
{
    return readConfig(entry.at("config"), entry.at("name"));
}

template <typename Entry>
std::vector<Entry> readAll(std::string_view text, Entry (*read)(const nlohmann::json&))
{
    std::vector<Entry> entries;
    for (const nlohmann::json& entry : nlohmann::json::parse(text)) {
        entries.push_back(read(entry));
    }
    return entries;
}

} // namespace

const std::vector<Model>& models()
{
    static const std::vector<Model> all = readAll(embedded::modelCatalogue(), readModel);
    return all;
}

const std::vector<Gpu>& gpus()
{
    static const std::vector<Gpu> all = readAll(embedded::gpuCatalogue(), readGpu);
    return all;
}

const Model* findModel(std::string_view name)
{
    const auto found = std::ranges::find_if(models(), [&](const Model& m) { return sameIgnoringCase(m.name, name); });
    return found == models().end() ? nullptr : &*found;
}

const Gpu* findGpu(std::string_view id)
{
    const auto found = std::ranges::find_if(
        gpus(), [&](const Gpu& gpu) { return sameIgnoringCase(gpu.id, id) || sameIgnoringCase(gpu.name, id); });
    return found == gpus().end() ? nullptr : &*found;
}

} // namespace sim
