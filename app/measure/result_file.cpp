#include "app/measure/result_file.h"

#include "app/files.h"

#include <nlohmann/json.hpp>

namespace app {

sim::Report loadReport(const QString& path)
{
    return parseFile(path, sim::parseReport);
}

bool isReportFile(const QString& path)
{
    return QFileInfo(path).isFile() &&
           parseFile(path, [](const std::string& text) { return text.contains("\"headroom_report\""); });
}

Table tableOf(const sim::Report& report)
{
    Table table{{"device"}};
    for (const sim::Measurement& measurement : report.results) {
        const nlohmann::ordered_json json = sim::toJson(measurement);
        table.push_back({report.device});
        for (const auto& [key, value] : json.items()) {
            if (table.size() == 2) {
                table.front().emplace_back(key);
            }
            if (value.is_number()) {
                table.back().emplace_back(value.get<double>());
            } else {
                table.back().emplace_back(value.is_null() ? "off" : value.get<std::string>());
            }
        }
    }
    return table;
}

void saveReport(const QString& path, const sim::Report& report)
{
    const bool asCsv = path.endsWith(".csv", Qt::CaseInsensitive);
    writeText(path, asCsv ? toCsv(tableOf(report)) : sim::toJson(report).dump(2) + '\n');
}

} // namespace app
