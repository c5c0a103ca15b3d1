#include "app/files.h"

#include "sim/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

namespace app {

QByteArray readBytes(const QString& path, qint64 mostBytes)
{
    const QFileInfo entry(path);
    if (!entry.isFile()) {
        throw sim::InputError(entry.exists() ? "this is not a file" : "there is no such file");
    }
    if (entry.size() > mostBytes) {
        throw sim::InputError("the file is " + sim::formatBytes(sim::real(entry.size())) + ", and the limit is " +
                              sim::formatBytes(sim::real(mostBytes)));
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw sim::InputError("the file cannot be read: " + file.errorString().toStdString());
    }
    return file.readAll();
}

std::string readText(const QString& path, qint64 mostBytes)
{
    return QTextStream(readBytes(path, mostBytes)).readAll().toStdString();
}

void writeText(const QString& path, std::string_view text)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(std::to_address(text.begin()), std::ssize(text)) < 0 ||
        !file.commit()) {
        throw std::runtime_error(
            (QDir::toNativeSeparators(path) + ": the file cannot be written: " + file.errorString()).toStdString());
    }
}

QString fitForFileName(QString text)
{
    static const QRegularExpression unsafe(R"([\\/:*?"<>|\p{C}])");
    return text.replace(unsafe, " ");
}

} // namespace app
