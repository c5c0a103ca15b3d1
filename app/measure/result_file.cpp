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
    return QFileInfo(path).isFile() && parseFile(path, [](const std::string& text) {
               return text.find("\"headroom_report\"") != std::string::npos;
           });
}

void saveReport(const QString& path, const sim::Report& report)
{
    writeText(path,
              path.endsWith(".csv", Qt::CaseInsensitive) ? sim::toCsv(report) : sim::toJson(report).dump(2) + '\n');
}

} // namespace app
