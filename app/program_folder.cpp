#include "app/program_folder.h"

#include <QFileInfo>

#ifdef Q_OS_WIN
#include <windows.h>
#endif

namespace app {

QString programFolder()
{
#ifdef Q_OS_WIN
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
    return QFileInfo(QString::fromStdWString(path)).absolutePath();
#else
    return QFileInfo(QFile::symLinkTarget("/proc/self/exe")).absolutePath();
#endif
}

} // namespace app
