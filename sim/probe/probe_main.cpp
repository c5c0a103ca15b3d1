#include "sim/probe/probe_main.h"

#include "sim/fields.h"
#include "sim/measure/operation.h"
#include "sim/probe/run.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>

namespace sim {
namespace {

/// One operation's flags, as typed.
struct Flags {
    Request request{.batches = {1}};
    std::vector<std::string> precisions;
    std::vector<std::string> blocks{"32"};
    std::string lengths = "full";
    bool progress = false;
};

void addCommand(CLI::App& app, const Operation& operation, Flags& flags)
{
    Request& request = flags.request;
    request.shape.kernel = &operation;
    CLI::App& command = *app.add_subcommand(operation.key, operation.help);
    for (const Precision each : operation.precisions) {
        flags.precisions.emplace_back(info(each).key);
    }
    command
        .add_option(std::string("--") + operation.precisionKey(), flags.precisions, "Precisions, with commas between")
        ->delimiter(',');
    for (const Dimension& each : operation.dimensions) {
        request.shape.*each.member = each.usual;
        command.add_option(each.flag(), request.shape.*each.member, each.help)->check(CLI::Range(Count{1}, each.most));
    }
    if (operation.readsCache) {
        command.add_option("--lengths", flags.lengths, "Sequence lengths")->check(CLI::IsMember({"full", "mixed"}));
        command.add_option("--block", flags.blocks, "Block sizes, or off, with commas between")->delimiter(',');
    }
    command.add_option("--batch", request.batches, "Batch sizes, with commas between")
        ->delimiter(',')
        ->check(CLI::Range(Count{1}, kMostSize));
    command.add_option("--threads", request.threads, "CPU threads; 0 for every core")->check(CLI::Range(0, 1024));
    command.add_option("--gpu-index", request.gpuIndex, "Which GPU")->check(CLI::Range(0, 1024));
    command.add_option("--most-mib", request.mostMib, "Scale down to this size; 0 for no cap")
        ->check(CLI::Range(Count{0}, kMostSize));
    command.add_flag("--progress", flags.progress, "Report progress on standard error");
}

Request toRequest(const Flags& flags)
{
    Request request = flags.request;
    std::ranges::transform(flags.precisions, std::back_inserter(request.precisions), parsePrecision);
    if (request.shape.kernel->readsCache) {
        request.shape.lengths = flags.lengths == "mixed" ? Lengths::Mixed : Lengths::Full;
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
    std::map<std::string, Flags> commands;
    for (const Operation* each : kOperations) {
        addCommand(app, *each, commands[each->key]);
    }
    const CLI::App* listing = probe.listGpus ? app.add_subcommand("gpus", "List this machine's GPUs") : nullptr;
    try {
        app.parse(argc, argv);
        if (listing != nullptr && listing->parsed()) {
            std::cout << toJson(probe.listGpus()).dump(2) << '\n';
            return ExitDone;
        }
        const Flags& flags = commands.at(app.get_subcommands().front()->get_name());
        const Request request = toRequest(flags);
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
