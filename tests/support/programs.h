#pragma once

#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

// For tests that make files and start programs.
namespace testing {

struct Finished {
    int status = -1; ///< -1 for a crash.
    QString out;
    QString err;

    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

inline Finished runProgram(const QString& program, const QString& arguments)
{
    QProcess process;
    process.start(program, QProcess::splitCommand(arguments));
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

/// Under Wine there is no Poppler to read a PDF back. Elsewhere, a missing one fails the test.
#ifdef Q_OS_WIN
#define NEEDS_POPPLER()                                                                                                \
    if (QStandardPaths::findExecutable("pdftotext").isEmpty())                                                         \
    QSKIP("Poppler is not installed")
#else
#define NEEDS_POPPLER()
#endif

/// A temporary folder.
class Folder : public QTemporaryDir {
public:
    [[nodiscard]] QString write(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        QFile file(filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() ? filePath(name) : QString();
    }

    /// Copies a program in, under its own name or another.
    void install(const QString& from, const QString& name, const QString& as = {}) const
    {
        const QFileInfo program(QStandardPaths::findExecutable(name, {from}));
        QFile::copy(program.filePath(), filePath(program.fileName().replace(name, as.isEmpty() ? name : as)));
    }

    void installFaultyProbe(const QString& as) const
    {
        install(QFileInfo(HEADROOM_FAULTY_PROBE).path(), "faulty_probe", as);
    }
};

/// Sets an environment variable until the end of the scope.
[[nodiscard]] inline auto withVariable(const char* name, const QString& value)
{
    qputenv(name, value.toUtf8());
    return qScopeGuard([name] { qunsetenv(name); });
}

/// A Llama so small that even the emulated GPU runs its layers at once. It has 98,688 parameters.
constexpr const char* kTinyConfig = R"({"model_type": "llama", "hidden_size": 128, "intermediate_size": 64,
    "num_attention_heads": 2, "num_key_value_heads": 1, "num_hidden_layers": 1, "vocab_size": 96})";

} // namespace testing
