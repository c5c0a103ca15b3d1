// Checks every CUDA kernel, or benchmarks them beside cuBLAS while sweeping their launch choices.

#include "cuda/cuda_device.h"
#include "sim/measure/operation.h"
#include "sim/probe/run.h"
#include "sim/probe/timing.h"
#include "sim/text.h"
#include "tests/bench/gpu/cublas_peer.h"
#include "tests/support/kernel_cases.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <ranges>

namespace {

using sim::Case;
using sim::Count;
using enum sim::Precision;

struct Flags {
    Count gpu = 0;
    Count shrink = 1;
    std::vector<int> tiles{1, 2, 4};
    std::vector<int> warps{2, 4, 8, 12, 16};
    std::vector<int> splitTokens{128, 256, 512, 1024, 2048, 4096};
    std::string folder = ".";
};

void checkAll(cuda::CudaDevice& device)
{
    for (const auto& cases : {testing::gemvCases(), testing::attentionCases()}) {
        double worst = 0;
        for (const Case& each : cases) {
            worst = std::max(worst, testing::checkCase(device, each));
        }
        fmt::print("{}: {} cases right, with a worst error of {:.1e}\n", cases.front().kernel->key, cases.size(),
                   worst);
    }
}

class Bench {
public:
    Bench(cuda::CudaDevice& device, Flags flags) : m_device(&device), m_flags(std::move(flags)) {}

    void run()
    {
        // The first is the headline shape; then a square, a common small layer, and an awkward one.
        for (const auto& [rows, cols] : {std::pair{8192, 28'672}, {8192, 8192}, {14'336, 4096}, {4864, 896}}) {
            for (const sim::Precision precision : {Fp16, Int8, Int4}) {
                gemv({.precision = precision, .batch = 16, .rows = shrunk(rows), .cols = shrunk(cols)});
            }
        }
        write("gemv");
        for (const sim::Precision precision : {Fp16, Fp8, Int8}) {
            // A gibibyte of cache, with and without grouped heads; then one short request.
            const Count scale = precision == Fp16 ? 1 : 2;
            for (const auto& [kvHeads, batch, block] :
                 {std::array<Count, 3>{32, 16 * scale, 0}, {32, 16 * scale, 16}, {4, 128 * scale, 16}, {8, 1, 16}}) {
                attention({.kernel = &sim::kPagedKv,
                           .precision = precision,
                           .batch = shrunk(batch),
                           .heads = shrunk(kvHeads) * 32 / kvHeads,
                           .kvHeads = shrunk(kvHeads),
                           .headSize = 128,
                           .seq = shrunk(4096),
                           .block = block});
            }
        }
        write("paged-kv");
    }

private:
    [[nodiscard]] Count shrunk(Count size) const { return sim::ceilDiv(size, m_flags.shrink); }

    [[nodiscard]] Count copies(sim::Bytes size) const
    {
        const sim::DeviceInfo info = m_device->describe();
        return copiesFor(info, size, size, info.freeMemory / 3);
    }

    void gemv(Case each)
    {
        const sim::GemvProblem problem = makeGemvProblem(each, false);
        const Count count = copies(problem.bytesRead());
        const auto own = cuda::makeWorkload(m_device->context(), problem, count);
        const auto peer = each.precision == Fp16 ? bench::loadCublas(m_device->context(), problem, count) : nullptr;
        std::vector<cuda::Tuning> tunings;
        for (const int tiles : m_flags.tiles) {
            for (const int warps : m_flags.warps) {
                if (tiles <= 2 || each.precision == Int4) {
                    tunings.push_back({.tiles = tiles, .warps = warps});
                }
            }
        }
        for (const Count batch : {1, 16}) {
            each.batch = batch;
            measure(
                *own, peer.get(), problem.expected, tunings,
                {.measured = each, .bytesRead = problem.bytesRead(), .quantizationError = problem.quantizationError});
        }
    }

    void attention(const Case& each)
    {
        const sim::AttentionProblem problem = makeAttentionProblem(each);
        auto tunings = m_flags.splitTokens |
                       std::views::transform([](int tokens) { return cuda::Tuning{.splitTokens = tokens}; }) |
                       std::ranges::to<std::vector>();
        measure(*cuda::makeWorkload(m_device->context(), problem, copies(problem.bytesRead())), nullptr,
                problem.expected, tunings,
                {.measured = each, .bytesRead = problem.bytesRead(), .quantizationError = problem.quantizationError});
    }

    void measure(cuda::CudaWorkload& own, cuda::CudaWorkload* peer, const std::vector<double>& expected,
                 const std::vector<cuda::Tuning>& tunings, const sim::Measurement& known)
    {
        const Count batch = known.measured.batch;
        own.tune({});
        const sim::Measurement result = m_results.emplace_back(measureWorkload(own, expected, known));
        fmt::print("{}\n  {}, {} GB/s, {} of the read ceiling of {} GB/s; error {:.1e}\n",
                   testing::describe(known.measured), sim::formatSeconds(result.seconds),
                   sim::formatNumber(result.bandwidth() / 1e9), sim::formatPercent(result.shareOfCeiling()),
                   sim::formatNumber(result.ceiling / 1e9), result.relativeError);
        const auto time = [&] { return own.timeCall(batch); };
        if (peer != nullptr) {
            checkedError(*peer, known.measured, expected);
            const auto times = sim::sampleInTurns({time, [&] { return peer->timeCall(batch); }}, 0.2);
            fmt::print("  {:.2f} times the speed of cuBLAS\n", times[1].median / times[0].median);
        }
        const auto secondsWith = [&](const cuda::Tuning& tuning) {
            own.tune(tuning);
            checkedError(own, known.measured, expected);
            return sim::sampleInTurns({time}, 0.02).front().median;
        };
        fmt::print("  {} without overlap\n", sim::formatSeconds(secondsWith({.overlaps = false})));
        fmt::print("  share by {}:", known.measured.kernel == &sim::kGemv ? "tiles/warps" : "split");
        for (const cuda::Tuning& tuning : tunings) {
            fmt::print(" {}={:.0f}",
                       tuning.tiles > 0 ? fmt::format("{}/{}", tuning.tiles, tuning.warps)
                                        : std::to_string(tuning.splitTokens),
                       100 * result.bytesRead / secondsWith(tuning) / result.ceiling);
        }
        fmt::print("\n");
        std::fflush(stdout);
    }

    void write(const std::string& name)
    {
        const sim::Report report{
            .device = m_device->describe().name, .onGpu = true, .results = std::exchange(m_results, {})};
        std::ofstream file(m_flags.folder + "/" + name + ".json");
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file << toJson(report).dump(2) << '\n';
    }

    cuda::CudaDevice* m_device;
    Flags m_flags;
    std::vector<sim::Measurement> m_results;
};

} // namespace

int main(int argc, char** argv)
try {
    CLI::App app("Checks and benchmarks Headroom's CUDA kernels.");
    Flags flags;
    app.option_defaults()->always_capture_default();
    app.require_subcommand(1)->fallthrough();
    app.add_option("--gpu-index", flags.gpu, "Which GPU")->check(CLI::NonNegativeNumber);
    const CLI::App* check = app.add_subcommand("check", "Run every kernel on small, awkward cases");
    CLI::App* bench = app.add_subcommand("bench", "Time the kernels, and sweep their launch choices");
    bench->add_option("--tiles", flags.tiles, "GEMV row tiles a block")
        ->delimiter(',')
        ->check(CLI::IsMember({1, 2, 4}));
    bench->add_option("--warps", flags.warps, "GEMV warps a block")->delimiter(',')->check(CLI::Range(1, 16));
    bench->add_option("--split-tokens", flags.splitTokens, "Tokens a block")
        ->delimiter(',')
        ->check(CLI::Range(16, 1 << 20));
    bench->add_option("--shrink", flags.shrink, "Divide every size by this")->check(CLI::PositiveNumber);
    bench->add_option("--folder", flags.folder, "Where the result files go")->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argc, argv);

    cuda::CudaDevice device(flags.gpu);
    fmt::print("{}\n", device.describe().name);
    check->parsed() ? checkAll(device) : Bench(device, flags).run();
    return sim::ExitDone;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return sim::ExitFailed;
}
