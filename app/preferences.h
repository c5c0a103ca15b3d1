#pragma once

#include <QStringList>

#include <optional>

namespace app {

/// `HEADROOM_DATA_DIR`; or `data` beside the program, if `portable.txt` is there; or the system's usual folder.
QString dataFolder();

/// Empty until the user has chosen a theme.
std::optional<bool> prefersDark();
void setPrefersDark(bool dark);

/// The profile that the window opens.
QString lastProfile();
void setLastProfile(const QString& name);

/// The paths of the user's lessons, which the Lessons screen lists after the built-in ones.
QStringList listedLessons();
void setLessonListed(const QString& path, bool listed);

} // namespace app
