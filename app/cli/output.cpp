#include "app/cli/output.h"

#include "app/files.h"

namespace app::cli {

std::string table(const Rows& rows, std::size_t textColumns)
{
    std::vector<qsizetype> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], toQt(row[column]).size());
        }
    }
    QString text;
    for (const auto& row : rows) {
        QString line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QString cell = toQt(row[column]);
            line += "  " +
                    (column < textColumns ? cell.leftJustified(widths[column]) : cell.rightJustified(widths[column]));
        }
        while (line.endsWith(' ')) {
            line.chop(1);
        }
        text += line + '\n';
    }
    return text.toStdString();
}

} // namespace app::cli
