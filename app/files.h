#pragma once

#include "sim/error.h"

#include <QDir>
#include <QString>

#include <string>

namespace app {

/// Far above any config, scenario, question or result file.
constexpr qint64 kMostFileBytes = 16 << 20;

/// Throws InputError.
QByteArray readBytes(const QString& path, qint64 mostBytes = kMostFileBytes);

/// The file's text as UTF-8, whichever Unicode encoding its byte-order mark names. Throws InputError.
std::string readText(const QString& path, qint64 mostBytes = kMostFileBytes);

/// Replaces the file only once the new text is whole. Throws a std::runtime_error that names the file.
void writeText(const QString& path, std::string_view text);

/// With a space for each character that a file's name may not hold on some system.
QString fitForFileName(QString text);

/// Parses a file's text. Any InputError then starts with the file's name.
template <typename Parse>
auto parseFile(const QString& path, Parse parse, qint64 mostBytes = kMostFileBytes)
{
    try {
        return parse(readText(path, mostBytes));
    } catch (const sim::InputError& error) {
        throw sim::InputError(QDir::toNativeSeparators(path).toStdString() + ": " + error.what());
    }
}

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}

} // namespace app
