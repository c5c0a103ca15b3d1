#include "app/exchange/export_file.h"

#include "app/files.h"
#include "app/progress/backups.h"

#include <algorithm>

namespace app {

sim::Count exportFile(const QString& path, const Entries& entries, Format format, const Library& library,
                      const Progress& progress)
{
    const QString ownFolder = QFileInfo(library.ownFolder()).canonicalFilePath();
    if (!ownFolder.isEmpty() && QFileInfo(path).dir().canonicalPath() == ownFolder) {
        throw sim::InputError("That is the folder of your own banks. Choose another place.");
    }
    checkExportable(entries);
    std::vector<Question> questions;
    for (const Entry* entry : entries) {
        if (progress) {
            progress(static_cast<double>(questions.size()) / static_cast<double>(entries.size()));
        }
        if (entry->drill == nullptr) {
            tidy(questions.emplace_back(format == Format::Headroom ? writtenQuestion(*entry) : questionOf(*entry)));
        }
    }
    writeText(path, infoOf(format).write(questions));
    return std::ssize(questions);
}

void checkExportable(const Entries& entries)
{
    if (!std::ranges::contains(entries, nullptr, &Entry::drill)) {
        throw sim::InputError("There is no question to export. Calculation drills are left out.");
    }
}

void saveTemplate(const QString& path)
{
    copyWhole(":/import-template.xlsx", path);
}

} // namespace app
