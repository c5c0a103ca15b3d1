#include "app/exchange/import_file.h"

#include "app/bank/own_file.h"
#include "app/exchange/decoding.h"
#include "app/files.h"
#include "sim/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

#include <algorithm>
#include <ranges>

namespace app {
namespace {

constexpr qsizetype kOpeningBytes = 32 << 10;

bool hasHeader(std::string_view text)
{
    Reading scratch;
    try {
        return findHeader(readDelimited(text.substr(0, kOpeningBytes), scratch).rows) != nullptr;
    } catch (const sim::InputError&) {
        return false;
    }
}

/// Three of the formats are saved as .txt, so what is inside counts too.
std::optional<Format> formatOf(std::string_view text, const QString& ending)
{
    const QString opening = toQt(text.substr(0, kOpeningBytes));
    const auto has = [&](const char* pattern) {
        return opening.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
    };
    if (has(R"(\A#(?i:separator|html|notetype|deck|tags|columns|\w+ column):)")) {
        return Format::Anki;
    }
    // A workbook has been told by its first bytes.
    if (const FormatInfo* named = formatNamed(ending.toStdString());
        named != nullptr && ending != u"txt" && named->format != Format::Xlsx) {
        return named->format;
    }
    for (const FormatInfo& info : kFormats) {
        if (info.sign != nullptr && has(info.sign)) {
            return info.format;
        }
    }
    // The weakest signs come last.
    if (hasHeader(text)) {
        return Format::Csv;
    }
    if (has(R"(^\$CATEGORY:|^::|\{\s*+(?:[~=#}]|(?:T|F|TRUE|FALSE)\s*+[#}]))")) {
        return Format::Gift;
    }
    return opening.contains('\t') ? std::optional(Format::Anki) : std::nullopt;
}

std::string declaredEncoding(const QByteArray& bytes)
{
    static const QRegularExpression declaration(R"(^<\?xml[^>]*encoding=["']([\w-]+))");
    const QString name = declaration.match(QString::fromLatin1(bytes.left(200))).captured(1);
    // A file that has been saved again may still claim its old encoding.
    return bytes.isValidUtf8() || name.startsWith("utf", Qt::CaseInsensitive) ? "" : name.toStdString();
}

[[noreturn]] void refuseUnknown()
{
    auto names = kFormats | std::views::transform(&FormatInfo::name) | std::ranges::to<std::vector<std::string>>();
    throw sim::InputError("it holds no question in any of these formats: " + sim::listed(names));
}

} // namespace

ImportedFile readImport(const QByteArray& bytes, const QString& ending, const ImportChoices& choices,
                        const Progress& progress)
{
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) {
        throw sim::InputError("this is an old Office file, or one with a password; save it as .xlsx or .csv");
    }
    ImportedFile file{.format = Format::Xlsx, .reading = {.progress = progress}};
    Reading& reading = file.reading;
    std::string text;
    if (!bytes.startsWith("PK\x03\x04") && choices.format != Format::Xlsx) {
        text = decodeText(bytes, choices.encoding.empty() ? declaredEncoding(bytes) : choices.encoding, reading.notes);
        const auto format = choices.format ? choices.format : formatOf(text, ending.toLower());
        if (!format) {
            refuseUnknown();
        }
        file.format = *format;
    }
    if (const auto read = infoOf(file.format).read) {
        read(text, reading);
    } else {
        // The cells, and then the questions, are each half of the work.
        double start = 0;
        reading.progress = [&](double share) {
            if (progress) {
                progress(start + share / 2);
            }
        };
        std::vector<Sheet> sheets;
        if (file.format == Format::Csv) {
            sheets.push_back(readDelimited(text, reading));
        } else {
            sheets = readWorkbook(bytes, reading);
        }
        start = 0.5;
        file.layout = readSheets(sheets, choices.sheet, reading);
    }
    reading.progress = {};
    std::ranges::stable_sort(reading.skipped, {}, &Skipped::line);
    return file;
}

ImportedFile readImportFile(const QString& path, const ImportChoices& choices, const Progress& progress)
{
    try {
        return readImport(readBytes(path, kMostImportBytes), QFileInfo(path).suffix(), choices, progress);
    } catch (const sim::InputError& error) {
        throw sim::InputError(QDir::toNativeSeparators(path).toStdString() + ": " + error.what());
    }
}

bool holdsQuestions(const QString& path)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return false;
    }
    const QString opening = QTextStream(file.read(kOpeningBytes)).readAll().replace('\r', '\n');
    if (ending == u"toml") {
        return opening.contains("[[question]]") || isOwnFile(opening.toStdString());
    }
    if (ending == u"csv" || ending == u"tsv") {
        // A workload's rows are lengths in tokens, and hardly any words.
        const auto letters =
            std::ranges::count_if(opening.section('\n', 5), [](QChar each) { return each.isLetter(); });
        return hasHeader(opening.toStdString()) || opening.contains('?') || 2 * letters > opening.size();
    }
    // The last two are not read, but an import says how to save them.
    return formatNamed(ending.toStdString()) != nullptr || ending == u"xls" || ending == u"ods";
}

} // namespace app
