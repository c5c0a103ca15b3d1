#include "sim/probe/probe_main.h"

#include "sim/fields.h"
#include "sim/probe/run.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <csignal>
#include <cstdlib>
#include <iostream>

namespace sim {
namespace {

/// The flags as typed. The defaults are one layer of Llama-3.1-8B.
struct Flags {
    Request request{.shape = {.rows = 14'336, .cols = 4096, .heads = 32, .kvHeads = 8, .headSize = 128, .seq = 4096},
                    .batches = {1}};
    std::vector<std::string> precisions;
    std::vector<std::string> blocks{"32"};
    std::string lengths = "full";
    bool progress = false;
};

void addKernelCommands(CLI::App& app, Flags& flags)
{
    Case& shape = flags.request.shape;
    const CLI::Range size(1, 1 << 24);
    CLI::App* gemv = app.add_subcommand(kernelKey(KernelKind::Gemv), "Multiply a batch of vectors by one matrix");
    gemv->add_option("--weights", flags.precisions, "Any of fp16,int8,int4; all three by default")->delimiter(',');
    gemv->add_option("--rows", shape.rows, "Outputs")->check(size);
    gemv->add_option("--cols", shape.cols, "Inputs")->check(size);

    CLI::App* paged = app.add_subcommand(kernelKey(KernelKind::PagedKv), "Attend over one layer's KV cache");
    paged->add_option("--kv", flags.precisions, "Any of fp16,fp8,int8; all three by default")->delimiter(',');
    paged->add_option("--heads", shape.heads, "Query heads")->check(CLI::Range(1, 2048));
    paged->add_option("--kv-heads", shape.kvHeads, "KV heads")->check(CLI::Range(1, 2048));
    paged->add_option("--head-size", shape.headSize, "Dimensions of a head")->check(size);
    paged->add_option("--seq", shape.seq, "The longest sequence")->check(size);
    paged->add_option("--lengths", flags.lengths, "Sequence lengths")->check(CLI::IsMember({"full", "mixed"}));
    paged->add_option("--block", flags.blocks, "Block sizes, or off, with commas between")->delimiter(',');

    for (CLI::App* command : {gemv, paged}) {
        Request& request = flags.request;
        command->add_option("--batch", request.batches, "Batch sizes, with commas between")
            ->delimiter(',')
            ->check(size);
        command->add_option("--threads", request.threads, "CPU threads; 0 for every core")->check(CLI::Range(0, 1024));
        command->add_option("--gpu-index", request.gpuIndex, "Which GPU")->check(CLI::Range(0, 1024));
        command->add_option("--most-mib", request.mostMib, "Scale down to this size; 0 for no cap")
            ->check(CLI::Range(0, 1 << 24));
        command->add_flag("--progress", flags.progress, "Report progress on standard error");
    }
}

Request toRequest(const Flags& flags, KernelKind kernel)
{
    using enum Precision;
    Request request = flags.request;
    request.shape.kernel = kernel;
    request.shape.lengths = flags.lengths == "mixed" ? Lengths::Mixed : Lengths::Full;
    std::ranges::transform(flags.precisions, std::back_inserter(request.precisions), parsePrecision);
    if (request.precisions.empty()) {
        request.precisions = kernel == KernelKind::Gemv ? std::vector{Fp16, Int8, Int4} : std::vector{Fp16, Fp8, Int8};
    }
    if (kernel == KernelKind::PagedKv) {
        request.blocks.clear();
        std::ranges::transform(flags.blocks, std::back_inserter(request.blocks), parseBlock);
    }
    checkCovered(request);
    return request;
}

int fail(ExitStatus status, const char* message)
{
    std::cerr << message << '\n';
    return status;
}

} // namespace

int probeMain(const Probe& probe, int argc, char** argv)
{
#ifdef _WIN32
    // Here abort() exits with status 3, which would be read as "no GPU".
    std::signal(SIGABRT, [](int) { std::_Exit(ExitFailed); });
#endif
    CLI::App app("Runs Headroom's kernels and prints what it measured as JSON.", probe.name);
    app.set_version_flag("--version", HEADROOM_VERSION);
    app.option_defaults()->always_capture_default();
    app.require_subcommand(1);
    Flags flags;
    addKernelCommands(app, flags);
    const CLI::App* listing = probe.listGpus ? app.add_subcommand("gpus", "List this machine's GPUs") : nullptr;
    try {
        app.parse(argc, argv);
        if (listing != nullptr && listing->parsed()) {
            std::cout << toJson(probe.listGpus()).dump(2) << '\n';
            return ExitDone;
        }
        const Request request =
            toRequest(flags, app.got_subcommand(kernelKey(KernelKind::Gemv)) ? KernelKind::Gemv : KernelKind::PagedKv);
        const Report report = runRequest(*probe.open(request), request, [&](double done) {
            if (flags.progress) {
                std::cerr << "progress " + std::to_string(done) + '\n';
            }
        });
        std::cout << toJson(report).dump(2) << '\n';
        return ExitDone;
    } catch (const CLI::Success& success) {
        return app.exit(success);
    } catch (const CLI::ParseError& error) {
        return fail(ExitBadInput, error.what());
    } catch (const InputError& error) {
        return fail(ExitBadInput, error.what());
    } catch (const NoGpuError& error) {
        return fail(ExitNoGpu, error.what());
    } catch (const std::bad_alloc&) {
        return fail(ExitFailed, "The probe ran out of memory. Close other programs, or measure a smaller shape.");
    } catch (const std::exception& error) {
        return fail(ExitFailed, error.what());
    }
}

} // namespace sim
