#include "sim/deployments.h"

#include "sim/fields.h"
#include "sim/limits.h"
#include "sim/step.h"

#include <algorithm>
#include <tuple>

namespace sim {
namespace {

constexpr Count kGpusInAMachine = 8;

Scenario rounded(Scenario scenario, Rounding rounding)
{
    using enum Precision;
    const Precision eightBit = scenario.gpu.supports(Fp8) ? Fp8 : Int8;
    if (rounding != Rounding::None && info(scenario.kv).kvBits > 8) {
        scenario.kv = eightBit;
    }
    const double bits = info(scenario.weights).weightBits;
    if (rounding == Rounding::EightBit && bits > 8) {
        scenario.weights = eightBit;
    } else if (rounding == Rounding::FourBit && bits >= 8) {
        scenario.weights = scenario.gpu.supports(Nvfp4) ? Nvfp4 : Int4;
    }
    return scenario;
}

Deployment describe(const Scenario& start, const Scenario& found, const Budget& memory)
{
    const double context = found.lengths == Lengths::Full ? real(found.seq) : real(found.seq + 1) / 2;
    Deployment deployment{found, memory.headroom(), StepModel(found).seconds(real(found.batch), 0, context),
                          memoryWarnings(found, memory)};
    if (found.tp > kGpusInAMachine) {
        deployment.notes.emplace_back("So many GPUs usually span machines, whose slower links are not modelled.");
    }
    if (found.weights != start.weights) {
        deployment.notes.emplace_back(info(found.weights).weightQuality.text);
    }
    if (found.kv != start.kv) {
        deployment.notes.emplace_back(info(found.kv).kvQuality.text);
    }
    return deployment;
}

std::optional<Deployment> fewestOf(const Gpu& gpu, const Scenario& start, Rounding rounding)
{
    Scenario scenario = start;
    scenario.gpu = gpu;
    scenario = rounded(std::move(scenario), rounding);
    const Field& degree = field(FieldId::Tp);
    for (const std::string& stop : degree.stops) {
        degree.set(scenario, stop);
        if (tpProblem(scenario)) {
            continue;
        }
        if (const Budget memory = budget(scenario); memory.fits) {
            return describe(start, scenario, memory);
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Deployment> smallestDeployments(const Scenario& scenario, Rounding rounding)
{
    std::vector<Gpu> candidates = gpus();
    if (!std::ranges::contains(candidates, scenario.gpu)) {
        candidates.push_back(scenario.gpu);
    }
    std::vector<Deployment> found;
    for (const Gpu& gpu : candidates) {
        if (auto deployment = fewestOf(gpu, scenario, rounding)) {
            found.push_back(std::move(*deployment));
        }
    }
    std::ranges::stable_sort(found, {}, [](const Deployment& each) {
        return std::tuple(each.scenario.tp, each.scenario.gpu.memory, each.tokenSeconds);
    });
    return found;
}

} // namespace sim
