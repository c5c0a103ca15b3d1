// Times a whole import, from the file to a library that holds its questions, and an export of those in the same format.
// Arguments: other sizes than the default.
#include "app/bank/bank.h"
#include "app/exchange/export_file.h"
#include "app/exchange/import_plan.h"
#include "app/files.h"
#include "app/own_banks/bank_store.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <fmt/format.h>
#include <minizip/zip.h>

#include <algorithm>
#include <cstdio>

namespace {

using app::Format;

/// As teachers' files are: with none of Headroom's ids, and in Moodle's case with HTML.
std::string fileOf(Format format, int count)
{
    const std::map<Format, std::array<const char*, 3>> layouts{
        {Format::Csv, {"question,A,B,C,D,answer,explanation\n", "{0},{1} one,{1} two,{1} three,{1} four,B,{2}\n", ""}},
        {Format::Gift, {"", "{0}{{~{1} one ={1} two ~{1} three ~{1} four ####{2}}}\n\n", ""}},
        {Format::Aiken, {"", "{0}\nA. {1} one\nB. {1} two\nC. {1} three\nD. {1} four\nANSWER: B\n\n", ""}},
        {Format::Anki,
         {"#separator:tab\n", "{0}\t\t2\t{1} one\t{1} two\t{1} three\t{1} four\t\t0 1 0 0 0\t\t{2}\n", ""}},
        {Format::MoodleXml,
         {"<quiz>\n",
          "<question type='multichoice'><questiontext><text><![CDATA[<p>{0}</p>]]></text></questiontext>"
          "<generalfeedback><text><![CDATA[<p>{2}</p>]]></text></generalfeedback>"
          "<answer fraction='0'><text><![CDATA[<p>{1} one</p>]]></text></answer>"
          "<answer fraction='100'><text><![CDATA[<p>{1} two</p>]]></text></answer>"
          "<answer fraction='0'><text><![CDATA[<p>{1} three</p>]]></text></answer>"
          "<answer fraction='0'><text><![CDATA[<p>{1} four</p>]]></text></answer></question>\n",
          "</quiz>"}},
        {Format::Headroom,
         {"",
          "[[question]]\nid = 'q{3}'\nstem = '{0}'\nexplanation = '{2}'\noption = [{{id = 'a', text = '{1} one'}}, "
          "{{id = 'b', text = '{1} two', correct = true}}, {{id = 'c', text = '{1} three'}}, {{id = 'd', text = '{1} "
          "four'}}]\n",
          ""}}};
    const auto [opening, item, closing] = layouts.at(format);
    std::string text = opening;
    for (int number = 0; number < count; ++number) {
        text += fmt::format(
            fmt::runtime(item),
            fmt::format("Service {} runs out of memory once its prompts grow long. Which change helps the most?",
                        number),
            fmt::format("Change setting {} to level", number),
            "The cache grows with every token that is in flight while the weights do not.", number);
    }
    return text + closing;
}

/// The cells of a CSV file without quotes, as Excel stores them: with each text in a table of shared strings.
void writeWorkbook(const QString& path, const std::string& csv)
{
    std::string rows;
    std::string strings;
    int count = 0;
    for (const QString& line : app::toQt(csv).split('\n', Qt::SkipEmptyParts)) {
        rows += "<row>";
        for (const QString& cell : line.split(',')) {
            rows += fmt::format("<c t='s'><v>{}</v></c>", count++);
            strings += "<si><t>" + cell.toStdString() + "</t></si>";
        }
        rows += "</row>";
    }
    zipFile zip = zipOpen(QFile::encodeName(path).constData(), APPEND_STATUS_CREATE);
    for (const auto& [name, xml] : std::map<std::string, std::string>{
             {"xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='r' Target='s.xml'/></Relationships>"},
             {"xl/workbook.xml", "<workbook><sheets><sheet name='Quiz' id='r'/></sheets></workbook>"},
             {"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
             {"xl/s.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}}) {
        zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, Z_BEST_SPEED);
        zipWriteInFileInZip(zip, xml.data(), static_cast<unsigned>(xml.size()));
    }
    zipClose(zip, nullptr);
}

double secondsFor(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

void timeFormat(const app::FormatInfo& info, int count)
{
    const QTemporaryDir data;
    const QString path = data.filePath("quiz.") + info.ending;
    if (info.format == Format::Xlsx) {
        writeWorkbook(path, fileOf(Format::Csv, count));
    } else {
        app::writeText(path, fileOf(info.format, count));
    }
    const app::Library::Place place{app::kBuiltInBank, data.filePath("index"), data.filePath("banks")};
    app::Library library(place);
    const auto bringIn = [&] {
        app::applyChange(place.ownFolder, app::planImport(path, {}, {}, library).change, QDate::currentDate());
        library = app::Library(place);
    };
    const double first = secondsFor(bringIn);
    const double again = secondsFor(bringIn);
    app::Entries own;
    for (const app::Entry& entry : library.entries()) {
        if (entry.own()) {
            own.push_back(&entry);
        }
    }
    if (std::ssize(own) != count) {
        throw std::runtime_error(path.toStdString() + " did not give every question");
    }
    const auto write = [&] { app::exportFile(path, own, info.format, library); };
    fmt::print("{:<12}{:>10}{:>10.2f}{:>10.2f}{:>10}\n", info.name, count, first, again,
               info.write != nullptr ? fmt::format("{:.2f}", secondsFor(write)) : "");
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    const QStringList sizes = argc > 1 ? QCoreApplication::arguments().mid(1) : QStringList{"1000", "10000"};
    fmt::print("{:<12}{:>10}{:>10}{:>10}{:>10}\n", "Format", "Questions", "Import, s", "Again", "Export");
    for (const app::FormatInfo& info : app::kFormats) {
        for (const QString& size : sizes) {
            timeFormat(info, size.toInt());
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
