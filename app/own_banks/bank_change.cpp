#include "app/own_banks/bank_change.h"

#include "app/bank/own_file.h"
#include "app/bank/question_writer.h"
#include "app/files.h"
#include "sim/text.h"

#include <QRegularExpression>
#include <QTextStream>

namespace app {
namespace {

std::string_view passageOf(const Entry& entry)
{
    return {entry.toml.constData(), static_cast<std::size_t>(entry.toml.size())};
}

} // namespace

QString bankPath(const QString& folder, const QString& bank)
{
    return folder + '/' + bank + ".toml";
}

std::optional<std::string> bankText(const QString& folder, const QString& bank)
{
    const QString path = bankPath(folder, bank);
    return QFileInfo::exists(path) ? std::optional(readBytes(path, kMostBankBytes).toStdString()) : std::nullopt;
}

QString bankNameFor(const QString& folder, const QString& wanted)
{
    static const QRegularExpression edges(R"(^[. ]+|[. ]+$)");
    static const QRegularExpression reserved(R"(^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$))",
                                             QRegularExpression::CaseInsensitiveOption);
    const std::u32string start = wanted.toStdU32String().substr(0, 60);
    QString name =
        fitForFileName(QString::fromStdU32String(start)).simplified().remove(edges).replace(reserved, "\\1 bank");
    name = name.isEmpty() ? "My questions" : name;
    for (const QString& file : ownFilesIn(folder)) {
        if (QString bank = QFileInfo(file).completeBaseName();
            bank == wanted || bank.compare(name, Qt::CaseInsensitive) == 0) {
            return bank;
        }
    }
    return name;
}

void BankEdits::put(const Question& question, const QString& bank)
{
    if (const Entry* old = m_library->find(question.id); old != nullptr && old->own()) {
        m_banks[old->bank].replaced[passageOf(*old)] = questionAsToml(question);
    } else {
        m_banks[bank].added.append("\n").append(questionAsToml(question)).append("\n");
    }
}

void BankEdits::remove(const Entry& entry)
{
    m_banks[entry.bank].replaced[passageOf(entry)].clear();
}

std::string BankEdits::edited(const std::string& text, const Edits& edits)
{
    std::string result;
    std::size_t done = 0;
    std::set<const std::string*> used;
    for (const Passage& passage : passagesOf(text)) {
        if (const auto found = edits.replaced.find(passage.text);
            found != edits.replaced.end() && used.insert(&found->second).second) {
            const auto start = static_cast<std::size_t>(std::to_address(passage.text.begin()) - text.data());
            result.append(text, done, start - done).append(found->second);
            done = start + passage.text.size();
            done = found->second.empty() ? std::min(text.size(), text.find_first_not_of("\r\n", done)) : done;
        }
    }
    if (used.size() < edits.replaced.size()) {
        throw sim::InputError("it has been changed outside this window since it was read");
    }
    result.append(text, done);
    result.append(result.empty() || result.ends_with('\n') ? "" : "\n").append(edits.added);
    if (std::ssize(result) > kMostBankBytes) {
        throw sim::InputError("it would pass the limit of " + sim::formatBytes(kMostBankBytes));
    }
    return result;
}

BankChange BankEdits::change(const QString& description) const
{
    BankChange change{description};
    for (const auto& [bank, edits] : m_banks) {
        try {
            std::optional<std::string> before = bankText(m_library->ownFolder(), bank);
            const QByteArray bytes = QByteArray::fromStdString(before.value_or(kOwnFileHeading));
            if (!bytes.isValidUtf8() && !QStringConverter::encodingForData(bytes)) {
                throw sim::InputError("its file is not UTF-8, and writing to it would lose letters");
            }
            change.files.push_back(
                {bank, std::move(before), edited(QTextStream(bytes).readAll().toStdString(), edits)});
        } catch (const sim::InputError& error) {
            throw sim::InputError("The bank " + sim::inQuotes(bank.toStdString()) +
                                  " cannot be changed: " + error.what());
        }
    }
    return change;
}

BankChange savingOf(const Question& question, const QString& bank, const Library& library)
{
    BankEdits edits(library);
    edits.put(question, bankNameFor(library.ownFolder(), bank));
    return edits.change(library.find(question.id) != nullptr ? "editing a question" : "adding a question");
}

BankChange removalOf(const Entry& entry, const Library& library)
{
    BankEdits edits(library);
    edits.remove(entry);
    return edits.change(entry.overrides ? "reverting a question" : "deleting a question");
}

} // namespace app
