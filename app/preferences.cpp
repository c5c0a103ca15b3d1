#include "app/preferences.h"

#include "app/program_folder.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace app {
namespace {

bool isPortable()
{
    static const bool portable = QFileInfo::exists(programFolder() + "/portable.txt");
    return portable;
}

QSettings preferences()
{
    return {dataFolder() + "/preferences.ini", QSettings::IniFormat};
}

} // namespace

QString dataFolder()
{
    if (QString chosen = qEnvironmentVariable("HEADROOM_DATA_DIR"); !chosen.isEmpty()) {
        return chosen;
    }
    return isPortable() ? programFolder() + "/data"
                        : QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Headroom";
}

std::optional<bool> prefersDark()
{
    const QVariant theme = preferences().value("theme");
    return theme.isValid() ? std::optional(theme == "dark") : std::nullopt;
}

void setPrefersDark(bool dark)
{
    preferences().setValue("theme", dark ? "dark" : "light");
}

QString lastProfile()
{
    return preferences().value("profile", "Learner").toString();
}

void setLastProfile(const QString& name)
{
    preferences().setValue("profile", name);
}

QStringList listedLessons()
{
    QStringList paths = preferences().value("lessons").toStringList();
    for (QString& path : paths) {
        path = QDir::cleanPath(QDir(dataFolder()).absoluteFilePath(path));
    }
    return paths;
}

void setLessonListed(const QString& path, bool listed)
{
    QStringList paths = listedLessons();
    if (!listed) {
        paths.removeAll(path);
    } else if (!paths.contains(path)) {
        paths << path;
    }
    if (isPortable()) {
        // A USB stick gets another drive letter on each PC.
        for (QString& each : paths) {
            each = QDir(dataFolder()).relativeFilePath(each);
        }
    }
    preferences().setValue("lessons", paths);
}

} // namespace app
