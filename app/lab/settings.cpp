#include "app/lab/settings.h"

#include "app/files.h"
#include "app/lab/model_name.h"
#include "app/lab/workload_file.h"
#include "sim/model/config.h"
#include "sim/text.h"

#include <QFileInfo>

namespace app {

sim::Model loadModel(const QString& path)
{
    const QFileInfo file(QFileInfo(path).isDir() ? QDir(path).filePath("config.json") : path);
    sim::Model model = parseFile(file.filePath(), [](const std::string& text) { return sim::parseConfig(text, {}); });
    model.name = modelName(file.filePath(), model);
    return model;
}

void applySetting(sim::Scenario& scenario, sim::FieldId field, const std::string& value, const QDir& folder)
{
    const QString text = toQt(value).trimmed();
    const QString path = QDir::cleanPath(folder.filePath(text));
    // A built-in name comes before a file of that name.
    const auto namesFile = [&](const char* ending) {
        const bool builtIn = std::ranges::any_of(sim::field(field).stops, [&](const std::string& name) {
            return sim::sameIgnoringCase(name, text.toStdString());
        });
        return !builtIn && !text.isEmpty() && (QFileInfo::exists(path) || text.endsWith(ending, Qt::CaseInsensitive));
    };
    if (field == sim::FieldId::Model && namesFile(".json")) {
        scenario.setModel(loadModel(path));
    } else if (field == sim::FieldId::Workload && namesFile(".csv")) {
        scenario.workload = loadWorkload(path);
    } else {
        sim::field(field).set(scenario, text.toStdString());
    }
}

} // namespace app
