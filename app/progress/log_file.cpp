#include "app/progress/log_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QScopeGuard>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

#include <future>
#include <ranges>

namespace app {
namespace {

using Cause = StoreError::Cause;

constexpr qint64 kApplicationId = 0x48'64'72'6d; // "Hdrm"
constexpr qint64 kFormat = 1;
/// So many answers take about 10 ms to read, which is worth a second thread and connection.
constexpr qint64 kFewestRowsToSplit = 10'000;

QString nameOf(const QSqlDatabase& database)
{
    return QDir::toNativeSeparators(database.databaseName());
}

[[noreturn]] void damaged(const QString& name, const QString& how)
{
    throw StoreError(Cause::Damaged, QString("The progress file %1 is damaged: %2.").arg(name, how));
}

/// `cause` is what to blame if SQLite's code names nothing else.
[[noreturn]] void fail(const QSqlDatabase& database, const QSqlError& error, Cause cause)
{
    constexpr int kBusy = 5;
    constexpr int kReadOnly = 8;
    constexpr int kCannotOpen = 14;
    const int code = error.nativeErrorCode().toInt() & 0xff;
    const QString reason = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    if (code == kBusy) {
        throw StoreError(Cause::InUse, QString("Another program is using %1.").arg(nameOf(database)));
    }
    if (cause == Cause::Damaged && code != kReadOnly && code != kCannotOpen) {
        damaged(nameOf(database), reason);
    }
    throw StoreError(
        Cause::Unwritable,
        QString("Progress cannot be saved in %1: %2. Free some disk space or make the folder writable, and try again.")
            .arg(nameOf(database), reason));
}

QSqlQuery run(const QSqlDatabase& database, const QString& statement, Cause cause)
{
    QSqlQuery query(database);
    query.setForwardOnly(true);
    if (!query.exec(statement)) {
        fail(database, query.lastError(), cause);
    }
    return query;
}

qint64 pragma(const QSqlDatabase& database, const char* name)
{
    QSqlQuery query = run(database, QString("PRAGMA ") + name, Cause::Damaged);
    return query.next() ? query.value(0).toLongLong() : 0;
}

template <typename Handle>
void forEachRow(const QSqlDatabase& database, const QString& statement, Handle handle)
{
    QSqlQuery query = run(database, statement, Cause::Damaged);
    while (query.next()) {
        handle(query);
    }
    if (query.lastError().isValid()) {
        fail(database, query.lastError(), Cause::Damaged);
    }
}

template <typename Record, typename Values>
void insert(const QSqlDatabase& database, const char* statement, const std::vector<Record>& records, Values values)
{
    QSqlQuery query(database);
    const bool prepared = query.prepare(statement);
    for (const Record& record : records) {
        int column = 0;
        for (const QVariant& value : QVariantList{qint64{record.time.millis}, record.time.utcOffset} + values(record)) {
            query.bindValue(column++, value);
        }
        if (!prepared || !query.exec()) {
            fail(database, query.lastError(), Cause::Unwritable);
        }
    }
}

/// Those whose rows meet the condition. `room` is how many to make room for.
std::vector<Answer> readAnswers(const QSqlDatabase& database, LogFile::Choices choices, const QString& condition,
                                qint64 room)
{
    const bool withChoices = choices == LogFile::Choices::With;
    std::vector<Answer> answers;
    answers.reserve(room);
    // Each column costs time for every answer, so the small ones travel as one.
    const QString columns =
        "time, ((utc_offset * 2147483648 + millis) * 256 + mode) * 4 + guessed * 2 + correct, CAST(question AS BLOB)";
    forEachRow(database,
               QString("SELECT %1%2 FROM answers WHERE %3 ORDER BY seq")
                   .arg(columns, withChoices ? ", chosen" : "", condition),
               [&](const QSqlQuery& row) {
                   const qint64 packed = row.value(1).toLongLong();
                   const auto mode = static_cast<std::size_t>(packed >> 2 & 0xff);
                   if (mode >= kModeNames.size()) {
                       damaged(nameOf(database), "an answer cannot be read");
                   }
                   answers.push_back({.time = {row.value(0).toLongLong(), static_cast<int>(packed >> 41)},
                                      .question = row.value(2).toByteArray().toStdString(),
                                      .correct = (packed & 1) != 0,
                                      .guessed = (packed & 2) != 0,
                                      .mode = static_cast<Mode>(mode),
                                      .millis = static_cast<int>(packed >> 10 & 0x7fff'ffff),
                                      .chosen = withChoices ? row.value(3).toString().toStdString() : ""});
               });
    return answers;
}

QString existing(const QString& path)
{
    if (!QFileInfo(path).isFile() || QFileInfo(path).size() == 0) {
        damaged(QDir::toNativeSeparators(path), QFileInfo::exists(path) ? "it is empty" : "it is missing");
    }
    return path;
}

} // namespace

LogFile::Connection::Connection(const QString& path)
    : database(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
    database.setDatabaseName(path);
    database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=2000");
    database.open();
}

LogFile::Connection::~Connection()
{
    const QString name = std::exchange(database, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

LogFile::LogFile(const QString& path) : m_connection(existing(path))
{
    const QSqlDatabase& database = m_connection.database;
    if (!database.isOpen()) {
        fail(database, database.lastError(), Cause::Unwritable);
    }
    if (pragma(database, "application_id") != kApplicationId) {
        damaged(nameOf(database), "it is not a progress file of Headroom's");
    }
    if (pragma(database, "user_version") > kFormat) {
        throw StoreError(Cause::Newer, QString("The progress file %1 is from a newer version of Headroom, and has been "
                                               "left as it is. Update Headroom to open it.")
                                           .arg(nameOf(database)));
    }
    // SQLite would read the missing end of its last page as zeros.
    if (pragma(database, "page_count") * pragma(database, "page_size") > QFileInfo(path).size()) {
        damaged(nameOf(database), "its end is missing");
    }
    run(database, "PRAGMA synchronous = EXTRA", Cause::Damaged);
}

void LogFile::create(const QString& path)
{
    const QString draft = path + ".new";
    QFile::remove(draft);
    {
        const Connection connection(draft);
        QStringList statements{
            "BEGIN", QString("PRAGMA application_id = %1").arg(kApplicationId),
            QString("PRAGMA user_version = %1").arg(kFormat),
            QString(
                "CREATE TABLE answers (seq INTEGER PRIMARY KEY, time INTEGER NOT NULL, utc_offset INTEGER NOT NULL, "
                "question TEXT NOT NULL, correct INTEGER NOT NULL, guessed INTEGER NOT NULL, mode INTEGER NOT NULL, "
                "millis INTEGER NOT NULL, chosen TEXT)"),
            QString("CREATE TABLE events (seq INTEGER PRIMARY KEY, time INTEGER NOT NULL, utc_offset INTEGER NOT NULL, "
                    "kind TEXT NOT NULL, data TEXT NOT NULL)")};
        for (const char* table : {"answers", "events"}) {
            for (const char* change : {"UPDATE", "DELETE"}) {
                statements << QString(
                                  "CREATE TRIGGER no_%1_of_%2 BEFORE %1 ON %2 BEGIN SELECT RAISE(ABORT, 'the log is "
                                  "append-only'); END")
                                  .arg(change, table);
            }
        }
        statements << "COMMIT";
        for (const QString& statement : statements) {
            run(connection.database, statement, Cause::Unwritable);
        }
    }
    if (QFile file(draft); !file.rename(path)) {
        throw StoreError(
            Cause::Unwritable,
            QString("Progress cannot be saved in %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
    }
}

Log LogFile::read(Choices choices) const
{
    const QSqlDatabase& database = m_connection.database;
    const QString path = database.databaseName();
    QSqlQuery last = run(database, "SELECT max(seq) FROM answers", Cause::Damaged);
    // No row takes under 16 bytes.
    const qint64 rows =
        std::clamp<qint64>(last.next() ? last.value(0).toLongLong() : 0, 0, QFileInfo(path).size() / 16);
    last.finish();
    const qint64 room = rows + 1024; // For the answers to come.
    Log log;
    if (rows < kFewestRowsToSplit) {
        log.answers = readAnswers(database, choices, "1", room);
    } else {
        std::future<std::vector<Answer>> laterHalf = std::async(std::launch::async, [&] {
            return readAnswers(Connection(path).database, choices, QString("seq > %1").arg(rows / 2), rows / 2 + 1);
        });
        log.answers = readAnswers(database, choices, QString("seq <= %1").arg(rows / 2), room);
        std::vector<Answer> later = laterHalf.get();
        log.answers.append_range(later | std::views::as_rvalue);
    }
    forEachRow(database, "SELECT time, utc_offset, kind, data FROM events ORDER BY seq", [&](const QSqlQuery& row) {
        const QJsonDocument data = QJsonDocument::fromJson(row.value(3).toByteArray());
        if (!data.isObject()) {
            damaged(nameOf(database), "an event cannot be read");
        }
        log.events.push_back(
            {{row.value(0).toLongLong(), row.value(1).toInt()}, row.value(2).toString(), data.object()});
    });
    return log;
}

void LogFile::append(const Log& more) const
{
    const QSqlDatabase& database = m_connection.database;
    run(database, "BEGIN IMMEDIATE", Cause::Unwritable);
    auto undo = qScopeGuard([&] { QSqlQuery(database).exec("ROLLBACK"); });
    insert(
        database, "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", more.answers, [](const Answer& answer) {
            return QVariantList{
                QString::fromStdString(answer.question), answer.correct ? 1 : 0, answer.guessed ? 1 : 0,
                static_cast<int>(answer.mode),           answer.millis,          QString::fromStdString(answer.chosen)};
        });
    insert(database, "INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", more.events, [](const Event& event) {
        return QVariantList{event.kind, QString::fromUtf8(QJsonDocument(event.data).toJson(QJsonDocument::Compact))};
    });
    run(database, "COMMIT", Cause::Unwritable);
    undo.dismiss();
}

} // namespace app
