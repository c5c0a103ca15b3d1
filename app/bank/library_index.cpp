#include "app/bank/library_index.h"

#include "app/bank/figures.h"
#include "app/bank/own_file.h"
#include "app/files.h"

#include <QDataStream>
#include <QDateTime>
#include <QSaveFile>

#include <atomic>
#include <future>
#include <ranges>
#include <thread>

namespace app {
namespace {

/// By each file's stamp.
using Index = std::map<QByteArray, Indexed>;

struct Job {
    QString path;
    bool own;
    Indexed* result;
};

constexpr const char* kCacheTag = "Headroom " HEADROOM_VERSION " index 4";
/// Of the built-in bank, in a program whose build could make it.
constexpr const char* kShippedIndex = ":/questions.index";

/// Changes whenever the file does. A built-in file has no time of its own, and an own one may change twice in
/// one tick of the file system's clock, so their bytes are hashed.
QByteArray stampOf(const QString& path, bool own)
{
    const QFileInfo entry(path);
    QFile file(path);
    const bool hashed =
        (own || path.startsWith(':')) && entry.size() <= kMostBankBytes && file.open(QIODevice::ReadOnly);
    const quint64 mark = hashed ? qHash(file.readAll(), 0) : entry.lastModified().toMSecsSinceEpoch();
    return entry.absoluteFilePath().toUtf8() + '|' + QByteArray::number(entry.size()) + '|' + QByteArray::number(mark);
}

std::vector<Entry> indexFile(const QString& path)
{
    std::vector<Entry> entries;
    parseFile(path, [&](const std::string& text) {
        for (const Passage& passage : passagesOf(text)) {
            Question question = readPassage(passage, Rules::BuiltIn);
            fillAskedFigures(question);
            entries.emplace_back(entryOf(question)).toml = QByteArrayView(passage.text).toByteArray();
        }
    });
    return entries;
}

Indexed indexOwnFile(const QString& path)
{
    Indexed indexed;
    const QString bank = QFileInfo(path).completeBaseName();
    const auto report = [&](const std::exception& error) { indexed.problems << bank + ": " + error.what(); };
    try {
        const std::string text = readText(path, kMostBankBytes);
        for (const Passage& passage : passagesOf(text)) {
            try {
                Entry& entry = indexed.entries.emplace_back(entryOf(asShown(readPassage(passage))));
                entry.toml = QByteArrayView(passage.text).toByteArray();
                entry.bank = bank;
            } catch (const sim::InputError& error) {
                report(error);
            }
        }
    } catch (const std::exception& error) {
        report(error);
    }
    return indexed;
}

void write(QDataStream& out, const Entry& entry)
{
    for (const std::string* text : {&entry.id, &entry.objective, &entry.difficulty}) {
        out << QByteArray::fromStdString(*text);
    }
    out << entry.stem << entry.searchText << entry.toml
        << static_cast<quint8>(entry.trapKind != nullptr ? entry.trapKind - kTrapKinds.data() : UINT8_MAX)
        << entry.hasLab << entry.order.has_value() << qint64{entry.order.value_or(0)} << entry.bank << entry.category
        << static_cast<quint8>(entry.domain != nullptr ? indexOf(*entry.domain) : UINT8_MAX);
}

/// The next byte array of a stream over `cache`, without copying it.
QByteArray readInPlace(QDataStream& in, const QByteArray& cache)
{
    quint32 size = 0;
    in >> size;
    const char* first = cache.constData() + in.device()->pos();
    return size == UINT32_MAX ? QByteArray() : QByteArray::fromRawData(first, in.skipRawData(static_cast<int>(size)));
}

Entry read(QDataStream& in, const QByteArray& cache)
{
    Entry entry{.cache = cache};
    for (std::string* text : {&entry.id, &entry.objective, &entry.difficulty}) {
        *text = readInPlace(in, cache).toStdString();
    }
    for (QByteArray* text : {&entry.stem, &entry.searchText, &entry.toml}) {
        *text = readInPlace(in, cache);
    }
    quint8 trap = 0;
    quint8 domain = 0;
    bool ordered = false;
    qint64 order = 0;
    in >> trap >> entry.hasLab >> ordered >> order >> entry.bank >> entry.category >> domain;
    entry.domain = domain < kDomains.size() ? &kDomains.at(domain) : nullptr;
    entry.trapKind = trap < kTrapKinds.size() ? &kTrapKinds.at(trap) : nullptr;
    entry.order = ordered ? std::optional<std::int64_t>(order) : std::nullopt;
    return entry;
}

/// The file holds its tag, the hash of the rest, and then the index.
Index readCache(const QString& path)
{
    QFile file(path);
    if (path.isEmpty() || !file.open(QIODevice::ReadOnly) || file.readLine(100).trimmed() != kCacheTag) {
        return {};
    }
    const quint64 hash = file.readLine(100).trimmed().toULongLong();
    const QByteArray bytes = file.readAll();
    if (qHash(bytes, 0) != hash) {
        return {};
    }
    Index index;
    for (QDataStream in(bytes); !in.atEnd();) {
        QByteArray stamp;
        quint64 count = 0;
        in >> stamp >> count;
        in >> index[stamp].problems;
        std::generate_n(std::back_inserter(index[stamp].entries), count, [&] { return read(in, bytes); });
    }
    return index;
}

void writeCache(const QString& path, const Index& index)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    for (const auto& [stamp, indexed] : index) {
        out << stamp << quint64{indexed.entries.size()} << indexed.problems;
        std::ranges::for_each(indexed.entries, [&](const Entry& entry) { write(out, entry); });
    }
    QSaveFile file(path);
    if (!path.isEmpty() && QDir().mkpath(QFileInfo(path).path()) && file.open(QIODevice::WriteOnly)) {
        file.write(QByteArray(kCacheTag) + '\n' + QByteArray::number(quint64{qHash(bytes, 0)}) + '\n');
        file.write(bytes);
        file.commit();
    }
}

void indexTogether(const std::vector<Job>& jobs)
{
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(jobs.size(), std::max(1U, std::thread::hardware_concurrency())));
    for (auto& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (std::size_t job = next++; job < jobs.size(); job = next++) {
                const auto& [path, own, result] = jobs[job];
                *result = own ? indexOwnFile(path) : Indexed{indexFile(path)};
            }
        });
    }
    std::ranges::for_each(workers, &std::future<void>::get);
}

} // namespace

Entry entryOf(const Question& question)
{
    std::string asked = question.stem + '\n' + question.exhibit + '\n' + question.id + '\n' + question.category;
    for (const Option& option : question.options) {
        asked += '\n' + option.text;
    }
    return {.id = question.id,
            .objective = question.objective,
            .domain = question.domain,
            .difficulty = question.difficulty,
            .trapKind = question.trapKind,
            .hasLab = question.situation.has_value(),
            .order = question.order,
            .drill = question.drill,
            .stem = QByteArray::fromStdString(question.stem),
            .searchText = toQt(asked).toLower().toUtf8(),
            .category = toQt(question.category)};
}

Indexed indexFiles(const QStringList& files, const QStringList& ownFiles, const QString& cacheFile)
{
    Index cached = readCache(cacheFile);
    if (cached.empty()) {
        cached = readCache(kShippedIndex);
    }
    Index index;
    std::vector<Indexed*> inOrder;
    std::vector<Job> changed;
    for (const QString& file : files + ownFiles) {
        const bool own = std::ssize(inOrder) >= files.size();
        const QByteArray stamp = stampOf(file, own);
        inOrder.push_back(&index[stamp]);
        if (const auto found = cached.find(stamp); found != cached.end()) {
            *inOrder.back() = std::move(found->second);
        } else {
            changed.push_back({file, own, inOrder.back()});
        }
    }
    if (!changed.empty()) {
        indexTogether(changed);
        writeCache(cacheFile, index);
    }
    Indexed all;
    for (Indexed* indexed : inOrder) {
        all.entries.append_range(indexed->entries | std::views::as_rvalue);
        all.problems += indexed->problems;
    }
    return all;
}

} // namespace app
