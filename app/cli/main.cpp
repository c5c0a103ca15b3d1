#include "app/cli/commands.h"
#include "app/exchange/formats.h"
#include "app/files.h"
#include "app/lab/scenario_file.h"
#include "app/lab/settings.h"
#include "sim/measure/local_gpu.h"
#include "sim/text.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>

#include <iostream>
#include <ranges>

#ifdef Q_OS_WIN
#include <QScopeGuard>
#include <windows.h>
#endif

namespace app::cli {
namespace {

std::string flagOf(const sim::Field& field)
{
    return "--" + toQt(field.key).replace('_', '-').toStdString();
}

/// The commands and their flags.
class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", HEADROOM_VERSION);
        m_app.add_flag("--json", m_json, "Print one JSON value in place of a table");
        m_app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        m_app.fallthrough();
        m_app.allow_windows_style_options(false); // A path may start with a slash.
        addScenarioFlags(add(m_app, "budget", "Memory on each GPU", [this] { return budgetCommand(scenario()); }));
        addScenarioFlags(add(m_app, "speed", "Latency and throughput", [this] { return speedCommand(scenario()); }));
        addScenarioFlags(
            add(m_app, "serve", "Simulate requests and their use of the KV pool", [this] { return serve(); }),
            sim::Use::Serving);
        addScenarioFlags(add(m_app, "train", "Memory on each GPU in training",
                             [this] { return notingUnused(trainCommand(scenario()), sim::Use::Training); }),
                         sim::Use::Training);
        addMeasureCommands(*m_app.add_subcommand("measure", "Run real kernels on this machine"));

        CLI::App& progress =
            add(m_app, "progress", "Reviews due and readiness", [this] { return progressCommand(m_progress); });
        progress.add_option("--history", m_progress.history, "An exported history (CSV), in place of the profile");
        progress.add_option("--profile", m_progress.profile, "By default, the one that the window last used");
        progress.add_option("--today", m_progress.today, "Report as of this date, such as 2027-03-28");
        CLI::App& bank = *m_app.add_subcommand("bank", "Question files");
        CLI::App& check = add(bank, "check", "Check questions against the simulator and the writing rules",
                              [this] { return bankCheckCommand(m_path); });
        CLI::App& list =
            add(bank, "list", "List questions, figures filled in", [this] { return bankListCommand(m_path, m_seed); });
        list.add_option("--seed", m_seed, "Draws the values of the calculation templates")->capture_default_str();
        for (CLI::App* command : {&check, &list}) {
            command->add_option("path", m_path,
                                command == &check ? "A file or a folder; by default, the built-in bank"
                                                  : "A file or a folder; by default, the built-in bank and your own");
        }
        addExchangeCommands();
    }

    /// Prints the result and returns the exit status, or throws.
    int run(const QStringList& arguments)
    {
        std::vector<std::string> reversed;
        std::transform(arguments.rbegin(), arguments.rend() - 1, std::back_inserter(reversed),
                       [](const QString& each) { return each.toStdString(); });
        try {
            m_app.parse(reversed);
        } catch (const CLI::Success& success) {
            return m_app.exit(success);
        } catch (const CLI::ParseError& error) {
            throw sim::InputError(std::string(error.what()) + ". --help lists what is allowed.");
        }
        const Output output = chosenAction()();
        std::cout << (m_json ? output.json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'
                             : output.text)
                  << std::flush;
        if (!std::cout) {
            throw Failure(sim::ExitFailed, "The result could not be written to standard output.");
        }
        return output.status;
    }

private:
    using Action = std::function<Output()>;

    CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, Action action)
    {
        CLI::App* command = parent.require_subcommand(0, 1)->add_subcommand(name, help);
        m_actions[command] = std::move(action);
        return *command;
    }

    Action chosenAction()
    {
        CLI::App* command = &m_app;
        while (!command->get_subcommands().empty()) {
            command = command->get_subcommands().front();
        }
        if (!m_actions.contains(command)) {
            auto names = command->get_subcommands(nullptr) | std::views::transform(&CLI::App::get_name) |
                         std::ranges::to<std::vector<std::string>>();
            throw sim::InputError("A command is needed: " + sim::listed(names) + ".");
        }
        return m_actions[command];
    }

    /// Every command takes the inference flags, so that a script can pass one set to all, but lists only its own.
    void addScenarioFlags(CLI::App& command, sim::Use use = sim::Use::Inference)
    {
        const sim::Scenario defaults;
        command.add_option("--scenario", m_scenarioFile, "A TOML file of settings, which flags override");
        for (const sim::Field& field : sim::fields()) {
            if (field.usedIn(use) || field.usedIn(sim::Use::Inference)) {
                command
                    .add_option_function<std::string>(
                        flagOf(field), [this, id = field.id](const std::string& value) { m_settings[id] = value; },
                        field.help)
                    ->default_str(field.stored(defaults))
                    ->group(field.usedIn(use) ? "Options" : "");
            }
        }
    }

    /// Adds a warning for each flag that the command took and does not read.
    [[nodiscard]] Output notingUnused(Output output, sim::Use use) const
    {
        for (const auto& setting : m_settings) {
            if (const sim::Field& field = sim::field(setting.first); !field.usedIn(use)) {
                const std::string warning = flagOf(field) + " has no effect on this command.";
                output.json["warnings"].push_back(warning);
                output.text += warning + '\n';
            }
        }
        return output;
    }

    [[nodiscard]] Output serve() const
    {
        const sim::Scenario chosen = scenario();
        const auto given = [&](sim::FieldId id) {
            return m_settings.contains(id) || sim::field(id).stored(chosen) != sim::field(id).stored({});
        };
        return notingUnused(serveCommand(chosen, {.seqGiven = given(sim::FieldId::Seq),
                                                  .requestsGiven = given(sim::FieldId::Requests)}),
                            sim::Use::Serving);
    }

    CLI::App& addMeasurement(CLI::App& parent, const std::string& name, const std::string& help,
                             const std::function<sim::Plan()>& plan)
    {
        CLI::App& command = add(parent, name, help, [this, plan] { return measureCommand(plan(), m_measure); });
        command.add_option("--device", m_measure.device, "By default, the GPU if there is a usable one")
            ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case));
        command.add_option("--threads", m_measure.threads, "CPU threads; by default, every core")
            ->check(CLI::Range(1, 1024));
        command.add_option("--gpu-index", m_measure.gpuIndex, "Which GPU, from 0")->check(CLI::Range(0, 1024));
        command.add_option("--save", m_measure.save, "Also write the result to a .json or .csv file");
        addScenarioFlags(command);
        return command;
    }

    void addMeasureCommands(CLI::App& measure)
    {
        for (const sim::Operation* each : sim::kOperations) {
            CLI::App& command = addMeasurement(measure, each->key, each->help,
                                               [this, each] { return sim::planKernel(*each, scenario()); });
            for (const sim::Dimension& dimension : each->dimensions) {
                if (dimension.planned != nullptr) {
                    command.add_option_function<sim::Count>(
                        dimension.flag(), [this, &dimension](sim::Count size) { m_measure.sizes[&dimension] = size; },
                        std::string(dimension.help) + "; by default, " + dimension.planned);
                }
            }
        }

        CLI::App& experiments = *measure.add_subcommand("experiment", "The Measure tab's comparisons");
        for (const sim::ExperimentInfo& each : sim::kExperiments) {
            addMeasurement(experiments, each.key, each.question,
                           [this, &each] { return sim::planExperiment(each.experiment, scenario()); });
        }
        CLI::App& show =
            add(measure, "show", "Print a result file", [this] { return showResultCommand(m_path, m_measure.save); });
        show.add_option("file", m_path, "A probe's output, or a result saved as JSON")->required();
        show.add_option("--save", m_measure.save, "Also write it to a .json or .csv file");
        add(measure, "gpus", "List this machine's GPUs", listGpusCommand);
    }

    void addExchangeCommands()
    {
        CLI::App& in = add(m_app, "import", "Bring questions into a bank of your own", [this] {
            m_import.json = m_json;
            return importCommand(m_import);
        });
        in.add_option("file", m_import.path, "A file of questions, in any format that --format lists");
        in.add_flag("--dry-run", m_import.dryRun, "Show what would come in, and write nothing");
        in.add_option("--format", m_import.format,
                      sim::listed(formatKeys(false)) + "; by default, what the file looks like");
        in.add_option("--bank", m_import.bank, "The bank's name; by default, the file's");
        in.add_option("--domain", m_import.domain, "The exam's domain, for questions that name none");
        in.add_option("--encoding", m_import.encoding, "Such as windows-1252; by default, it is detected");
        in.add_option("--sheet", m_import.sheet, "A workbook's sheet; by default, the first with a header");
        in.add_option("--columns", m_import.columns, "What each column is, as in question,a,b,c,d,answer");
        in.add_option("--header-row", m_import.headerRow, "The header's row; 0 if there is none")
            ->check(CLI::Range(0, 1'000'000));
        in.add_option("--keys", m_import.keys,
                      "For a key that could mean two things: position, text or position-from-0");
        in.add_flag("--undo", m_import.undo, "Undo the last import, or other change to your banks");

        CLI::App& out = add(m_app, "export", "Write the built-in and own questions to a file",
                            [this] { return exportCommand(m_export); });
        out.add_option("file", m_export.path, "The file to write")->required();
        out.add_option("--format", m_export.format,
                       sim::listed(formatKeys(true)) + "; by default, by the file's ending");
        out.add_option("--domain", m_export.domain, "Only this domain, such as model-optimization");
        out.add_option("--bank", m_export.bank, "Only this bank of your own");
    }

    [[nodiscard]] sim::Scenario scenario() const
    {
        sim::Scenario result = m_scenarioFile ? loadScenario(toQt(*m_scenarioFile)) : sim::Scenario();
        for (const auto& [id, value] : m_settings) {
            try {
                if (id == sim::FieldId::Gpu && sim::sameIgnoringCase(value, sim::kThisMachine)) {
                    result.gpu = thisMachine();
                } else {
                    applySetting(result, id, value);
                }
            } catch (const sim::InputError& error) {
                throw sim::InputError(flagOf(sim::field(id)) + ": " + error.what());
            }
        }
        return result;
    }

    CLI::App m_app{"Headroom's figures, for scripts.", "headroom-cli"};
    std::map<const CLI::App*, Action> m_actions;
    bool m_json = false;
    std::optional<std::string> m_scenarioFile;
    std::map<sim::FieldId, std::string> m_settings;
    MeasureFlags m_measure;
    ProgressFlags m_progress;
    ImportFlags m_import;
    ExportFlags m_export;
    std::string m_path;
    std::uint32_t m_seed = 1;
};

int fail(sim::ExitStatus status, const std::exception& error)
{
    std::cerr << "headroom-cli: " << error.what() << '\n';
    return status;
}

} // namespace
} // namespace app::cli

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
#ifdef Q_OS_WIN
    const auto restore = qScopeGuard([page = GetConsoleOutputCP()] { SetConsoleOutputCP(page); });
    SetConsoleOutputCP(CP_UTF8);
#endif
    try {
        return app::cli::CommandLine().run(QCoreApplication::arguments());
    } catch (const sim::InputError& error) {
        return app::cli::fail(sim::ExitBadInput, error);
    } catch (const app::cli::Failure& failure) {
        return app::cli::fail(failure.status(), failure);
    } catch (const std::exception& error) {
        return app::cli::fail(sim::ExitFailed, error);
    }
}
