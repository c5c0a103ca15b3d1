#include "app/own_banks/bank_store.h"

#include "app/bank/own_file.h"
#include "app/files.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

#include <algorithm>

namespace app {
namespace {

using Text = std::optional<std::string>;

QString backupFolder(const QString& folder)
{
    return folder + "-backups";
}

Backups backupsOf(const QString& folder, const QString& bank)
{
    return {bankPath(folder, bank), backupFolder(folder) + '/' + bank};
}

/// It holds `change.json`, and each file as it was before that change.
QDir undoFolder(const QString& folder)
{
    return folder + "-undo";
}

QString markOf(const Text& text)
{
    return text ? QString::fromLatin1(QCryptographicHash::hash(QByteArrayView(*text), QCryptographicHash::Md5).toHex())
                : "none";
}

QJsonObject undoRecord(const QString& folder)
{
    QFile file(undoFolder(folder).filePath("change.json"));
    const QJsonObject record =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    return record["format"] == 1 ? record : QJsonObject();
}

void keepForUndo(const QString& folder, const BankChange& change)
{
    undoFolder(folder).removeRecursively();
    undoFolder(folder).mkpath(".");
    QJsonArray files;
    for (const auto& [bank, before, after] : change.files) {
        if (before) {
            writeText(bankPath(undoFolder(folder).path(), bank), *before);
        }
        files << QJsonObject{{"bank", bank}, {"before", markOf(before)}, {"after", markOf(after)}};
    }
    const QJsonObject record{{"format", 1}, {"description", change.description}, {"files", files}};
    writeText(undoFolder(folder).filePath("change.json"), QJsonDocument(record).toJson().toStdString());
}

void put(const QString& path, const Text& text)
{
    if (text) {
        writeText(path, *text);
    } else if (QFileInfo::exists(path) && !QFile::remove(path)) {
        throw std::runtime_error((QDir::toNativeSeparators(path) + ": the file cannot be deleted").toStdString());
    }
}

[[noreturn]] void refuseStale(const QString& bank)
{
    throw std::runtime_error(
        QString("The bank \"%1\" has been changed since, so it was left as it is").arg(bank).toStdString());
}

/// `prepare` runs once it is known that the change fits the files, and before any of them is written.
void writeAll(const QString& folder, const BankChange& change, QDate today, const std::function<void()>& prepare)
{
    QDir().mkpath(folder);
    QLockFile lock(folder + ".lock");
    if (!lock.tryLock(2000)) {
        throw std::runtime_error(
            ("Nothing was saved, since " + QDir::toNativeSeparators(folder) +
             " is read-only, full, or being written by another Headroom. Try again once it can be written")
                .toStdString());
    }
    for (const BankChange::File& file : change.files) {
        if (bankText(folder, file.bank) != file.before) {
            refuseStale(file.bank);
        }
        std::ignore = file.before && backupsOf(folder, file.bank).update(today);
    }
    prepare();
    auto next = change.files.begin();
    try {
        for (; next != change.files.end(); ++next) {
            put(bankPath(folder, next->bank), next->after);
        }
    } catch (const std::runtime_error&) {
        std::for_each(change.files.begin(), next,
                      [&](const auto& file) { put(bankPath(folder, file.bank), file.before); });
        undoFolder(folder).remove("change.json");
        throw;
    }
    for (const BankChange::File& file : change.files) {
        std::ignore = file.after && backupsOf(folder, file.bank).update(today);
    }
}

} // namespace

void applyChange(const QString& folder, const BankChange& change, QDate today)
{
    if (!change.files.empty()) {
        writeAll(folder, change, today, [&] { keepForUndo(folder, change); });
    }
}

QString undoableChange(const QString& folder)
{
    return undoRecord(folder)["description"].toString();
}

void undoLastChange(const QString& folder, QDate today)
{
    BankChange reverse;
    for (const QJsonValueConstRef each : undoRecord(folder)["files"].toArray()) {
        const QJsonObject file = each.toObject();
        const QString bank = file["bank"].toString();
        Text now = bankText(folder, bank);
        Text before = bankText(undoFolder(folder).path(), bank);
        // After a crash in the middle of a change, some files are still as they were.
        if (file["before"] != markOf(before) || (file["after"] != markOf(now) && now != before)) {
            refuseStale(bank);
        }
        reverse.files.push_back({bank, std::move(now), std::move(before)});
    }
    if (reverse.files.empty()) {
        throw std::runtime_error("There is no change to undo");
    }
    writeAll(folder, reverse, today, [] {});
    undoFolder(folder).removeRecursively();
}

void backUpBanks(const QString& folder, QDate today)
{
    for (const QString& file : ownFilesIn(folder)) {
        std::ignore = QFileInfo(file).size() <= kMostBankBytes &&
                      backupsOf(folder, QFileInfo(file).completeBaseName()).update(today);
    }
}

std::vector<BankSummary> bankSummaries(const Library& library)
{
    const QString& folder = library.ownFolder();
    QStringList names = QDir(backupFolder(folder)).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    for (const QString& file : ownFilesIn(folder)) {
        names << QFileInfo(file).completeBaseName();
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    std::vector<BankSummary> summaries;
    for (const QString& name : names) {
        summaries.push_back({name, QFileInfo::exists(bankPath(folder, name)),
                             std::ranges::count(library.entries(), name, &Entry::bank), backupsOf(folder, name).all()});
    }
    return summaries;
}

sim::Count questionsIn(const Backup& backup)
{
    try {
        return std::ssize(passagesOf(readText(backup.path, kMostBankBytes)));
    } catch (const sim::InputError&) {
        return 0;
    }
}

BankChange deletionOf(const QString& folder, const QString& bank)
{
    return {"deleting the bank " + bank, {{bank, bankText(folder, bank), std::nullopt}}};
}

BankChange restorationOf(const QString& folder, const QString& bank, const Backup& backup)
{
    return {"restoring the bank " + bank,
            {{bank, bankText(folder, bank), readBytes(backup.path, kMostBankBytes).toStdString()}}};
}

} // namespace app
