#include "app/lab/settings.h"

#include "app/files.h"
#include "app/toml_fields.h"
#include "sim/model/config.h"

#include <QFileInfo>

namespace app {

sim::Model loadModel(const QString& path)
{
    const QFileInfo file(QFileInfo(path).isDir() ? QDir(path).filePath("config.json") : path);
    // A config.json says nothing of its model's name, but its folder does.
    const QString folder = file.absoluteDir().dirName();
    const bool byFolder = file.completeBaseName().compare("config", Qt::CaseInsensitive) == 0 && !folder.isEmpty();
    const QString name = byFolder ? folder : file.completeBaseName();
    return parseFile(file.filePath(),
                     [&](const std::string& text) { return sim::parseConfig(text, name.toStdString()); });
}

void applySetting(sim::Scenario& scenario, sim::FieldId field, const std::string& value, const QDir& folder)
{
    const QString text = toQt(value).trimmed();
    const QString path = QDir::cleanPath(folder.filePath(text));
    const bool isFile = field == sim::FieldId::Model && sim::findModel(text.toStdString()) == nullptr &&
                        !text.isEmpty() && (QFileInfo::exists(path) || text.endsWith(".json", Qt::CaseInsensitive));
    if (isFile) {
        scenario.setModel(loadModel(path));
    } else {
        sim::field(field).set(scenario, text.toStdString());
    }
}

sim::Scenario applyTable(sim::Scenario scenario, const TomlFields& table, const QDir& folder)
{
    std::vector<std::string> keys;
    std::ranges::transform(sim::fields(), std::back_inserter(keys), &sim::Field::key);
    table.allowOnly(keys);
    for (const sim::Field& field : sim::fields()) {
        if (table.has(field.key)) {
            const std::string value = table.asTyped(field.key);
            try {
                applySetting(scenario, field.id, value, folder);
            } catch (const sim::InputError& error) {
                table.fail(field.key, error.what());
            }
        }
    }
    return scenario;
}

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

} // namespace app
