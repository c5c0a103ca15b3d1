#pragma once

#include "app/cli/output.h"
#include "sim/measure/experiment.h"
#include "sim/measure/operation.h"

#include <map>
#include <optional>

// What each command of `headroom-cli` does, once its flags are read. docs/command-line.md describes the output.
namespace app::cli {

Output budgetCommand(const sim::Scenario& scenario);
Output speedCommand(const sim::Scenario& scenario);
Output trainCommand(const sim::Scenario& scenario);

/// A setting that was not given follows the traffic and the model's context.
struct ServeFlags {
    bool seqGiven = false;
    bool requestsGiven = false;
};

Output serveCommand(const sim::Scenario& given, const ServeFlags& flags);

/// An empty path is the built-in bank.
Output bankCheckCommand(const std::string& path);
/// `seed` draws the values of the drills.
Output bankListCommand(const std::string& path, std::uint32_t seed);

struct ImportFlags {
    std::string path;
    std::string format;
    std::string bank;
    std::string domain;
    std::string encoding;
    std::string sheet;
    std::string columns;
    std::optional<sim::Count> headerRow;
    std::string keys = "ask";
    bool dryRun = false;
    bool undo = false;
    bool json = false; ///< Only then are the questions themselves listed.
};

Output importCommand(const ImportFlags& flags);

struct ExportFlags {
    std::string path;
    std::string format;
    std::string domain;
    std::string bank;
};

Output exportCommand(const ExportFlags& flags);

struct ProgressFlags {
    std::string history; ///< A CSV file to read in place of the profile.
    std::string profile; ///< Empty for the one that the window last used.
    std::string today;
};

Output progressCommand(const ProgressFlags& flags);

struct MeasureFlags {
    std::string device; ///< "cpu", "cuda", or empty for the GPU if there is one.
    sim::Count threads = 0;
    sim::Count gpuIndex = 0;
    std::map<const sim::Dimension*, sim::Count> sizes; ///< In place of the model's.
    std::string save;
};

Output measureCommand(sim::Plan plan, const MeasureFlags& flags);
Output showResultCommand(const std::string& path, const std::string& save);
Output listGpusCommand();

/// The first local GPU, for the simulator. Throws a Failure that says why there is none.
sim::Gpu thisMachine();

} // namespace app::cli
