#include "app/lab/scenario_file.h"

#include "app/files.h"
#include "app/lab/scenario_table.h"
#include "app/toml_fields.h"
#include "sim/text.h"

#include <sstream>

namespace app {

sim::Scenario loadScenario(const QString& path)
{
    return parseFile(path, [&](const std::string& text) {
        const toml::table table = parseToml(text);
        if (table.empty()) {
            throw sim::InputError("the file sets nothing");
        }
        return applyTable({}, TomlFields(table), QFileInfo(path).dir());
    });
}

void saveScenario(const QString& path, const sim::Scenario& scenario)
{
    std::ostringstream text;
    text << scenarioTable(scenario) << '\n';
    if (std::ssize(text.view()) > kMostFileBytes) {
        throw std::runtime_error("With its workload, this scenario would pass the limit of " +
                                 sim::formatBytes(kMostFileBytes) + " for a file, so it was not saved.");
    }
    writeText(path, text.view());
}

} // namespace app
