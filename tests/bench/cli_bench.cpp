// Every headroom-cli command at the usual size and at ten times that, against `headroom-cli --version`.

#include "tests/bench/timing.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <random>
#include <stdexcept>

namespace {

struct Command {
    const char* arguments; ///< %1 is the size. Files are those of `writeInputs`, or of an earlier command.
    int usual;
    const char* unit;
    int status = 0;
};

constexpr int kQuestions = 500;
constexpr int kAnswers = 5000;
constexpr int kRequests = 10'000;
constexpr int kAnyStatus = -1;

constexpr std::array kCommands{
    Command{"budget --model Qwen3-32B --seq 8k --batch %1", 64, "sequences"},
    Command{"speed --model Mixtral-8x7B --tp 2 --batch %1", 64, "requests"},
    Command{"train --model Gemma-2-9B --zero 3 --gpus %1", 8, "GPUs"},
    Command{"serve --model Phi-4 --requests %1", kRequests, "requests"},
    Command{"serve --workload trace.csv", kRequests, "rows"},
    Command{"measure gemv --device cpu --cols 2048 --rows %1 --save result.json", 4096, "rows"},
    Command{"measure paged-kv --device cpu --batch 4 --seq %1", 2048, "tokens"},
    Command{"measure experiment paging --device cpu --seq %1", 512, "tokens"},
    Command{"measure show result.json", 4096, "rows"},
    Command{"measure gpus", 0, "", kAnyStatus},
    Command{"import --dry-run quiz.csv", kQuestions, "questions"},
    Command{"import quiz.csv", kQuestions, "questions"},
    Command{"export --bank quiz quiz.toml", kQuestions, "questions"},
    Command{"export everything.xml", kQuestions, "own questions"},
    Command{"bank list", kQuestions, "own questions"},
    Command{"bank check quiz.toml", kQuestions, "questions", 1}, // They break the writing rules.
    Command{"bank check", 0, ""},
    Command{"progress --history history.csv", kAnswers, "answers"},
    Command{"import --undo", kQuestions, "questions"},
};

void write(const QString& path, const std::string& text)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(text)) < 0) {
        throw std::runtime_error(path.toStdString() + " cannot be written");
    }
}

/// Its standard output.
QByteArray run(const QTemporaryDir& folder, const QString& arguments, int status = 0)
{
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start(HEADROOM_CLI, QProcess::splitCommand(arguments));
    if (!process.waitForFinished(-1) || (status != kAnyStatus && process.exitCode() != status)) {
        throw std::runtime_error(arguments.toStdString() + " failed: " + process.readAllStandardError().toStdString());
    }
    return process.readAllStandardOutput();
}

void writeInputs(const QTemporaryDir& folder, int scale)
{
    std::mt19937 random(static_cast<unsigned>(scale));
    std::string trace = "input,output\n";
    for (int row = 0; row < kRequests * scale; ++row) {
        trace += fmt::format("{},{}\n", 1 + random() % 3000, 1 + random() % 900);
    }
    write(folder.filePath("trace.csv"), trace);

    std::string quiz = "question,A,B,C,D,answer\n";
    for (int row = 0; row < kQuestions * scale; ++row) {
        quiz += fmt::format("Job {} stalls at step {}. What helps?,Less data,More GPUs,A new seed,Nothing,B\n", row,
                            random() % 9000);
    }
    write(folder.filePath("quiz.csv"), quiz);

    const QJsonArray questions = QJsonDocument::fromJson(run(folder, "bank list --json"))["questions"].toArray();
    std::string history = "time,question,correct,guessed\n";
    const QDateTime now = QDateTime::currentDateTimeUtc();
    for (int left = kAnswers * scale; left > 0; --left) {
        history +=
            fmt::format("{},{},{},0\n", now.addSecs(-600LL * left).toString(Qt::ISODate).toStdString(),
                        questions[static_cast<qsizetype>(random() % questions.size())]["id"].toString().toStdString(),
                        random() % 4 == 0 ? 0 : 1);
    }
    write(folder.filePath("history.csv"), history);
}

/// The better of two turns for each command, as a multiple of the time of `--version`.
std::vector<double> ratiosAt(int scale)
{
    const QTemporaryDir folder;
    qputenv("HEADROOM_DATA_DIR", folder.filePath("data").toUtf8());
    writeInputs(folder, scale);
    std::vector<double> starts(21);
    std::ranges::generate(starts, [&] { return bench::milliseconds([&] { run(folder, "--version"); }); });
    const double start = bench::quantile(starts, 0.5);
    fmt::print("--version takes {:.1f} ms.\n", start);

    std::vector<double> ratios(kCommands.size(), 1e9);
    for (std::size_t turn = 0; turn < 2 * kCommands.size(); ++turn) {
        const std::size_t index = turn % kCommands.size();
        const Command& command = kCommands.at(index);
        const QString arguments = QString(command.arguments).replace("%1", QString::number(command.usual * scale));
        const double time = bench::milliseconds([&] { run(folder, arguments, command.status); });
        ratios[index] = std::min(ratios[index], time / start);
    }
    return ratios;
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    const std::vector<double> usual = ratiosAt(1);
    const std::vector<double> tenfold = ratiosAt(10);
    fmt::print("{:<70}{:<20}{:>8}{:>11}\n", "Times --version", "Usual size", "Usual", "Ten times");
    for (std::size_t index = 0; index < kCommands.size(); ++index) {
        const Command& command = kCommands.at(index);
        fmt::print("{:<70}{:<20}{:>8.1f}{:>11.1f}\n", QString(command.arguments).replace("%1", "N").toStdString(),
                   command.usual > 0 ? fmt::format("{} {}", command.usual, command.unit) : "fixed", usual[index],
                   tenfold[index]);
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
