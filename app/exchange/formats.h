#pragma once

#include "app/exchange/reading.h"

#include <array>
#include <utility>

// Every format of questions. Detection, the dialogs, --format and the fuzzer all follow `kFormats`.
namespace app {

// A reader takes UTF-8 whose lines end in "\n". It throws InputError only for a fault of the whole file.
void readOwnFormat(std::string_view text, Reading& reading);
void readGift(std::string_view text, Reading& reading);
void readMoodleXml(std::string_view text, Reading& reading);
void readAnki(std::string_view text, Reading& reading);
void readAiken(std::string_view text, Reading& reading);

// Headroom's format keeps scenarios and figures in braces. The others take questions with their figures filled in.
std::string asOwnFormat(const std::vector<Question>& questions);
std::string asCsv(const std::vector<Question>& questions);
std::string asGift(const std::vector<Question>& questions);
std::string asMoodleXml(const std::vector<Question>& questions);
std::string asAnkiText(const std::vector<Question>& questions);

/// In the order of `kFormats`.
enum class Format { Headroom, Csv, Gift, MoodleXml, Anki, Xlsx, Aiken };

struct FormatInfo {
    Format format;
    const char* key; ///< After --format.
    const char* name;
    const char* ending;
    const char* otherEnding = nullptr;
    /// A regular expression that tells it by its first lines, where its ending does not.
    const char* sign = nullptr;
    /// Null for a spreadsheet, whose cells are read first and their meaning after.
    void (*read)(std::string_view text, Reading& reading) = nullptr;
    /// Null if it is not exported.
    std::string (*write)(const std::vector<Question>& questions) = nullptr;
    const char* purpose = nullptr; ///< Of an export.
};

// clang-format off
inline constexpr std::array kFormats{
    FormatInfo{.format = Format::Headroom, .key = "headroom", .name = "Headroom", .ending = "toml",
               .sign = R"(^\[\[question\]\])", .read = readOwnFormat, .write = asOwnFormat,
               .purpose = "For another Headroom. It keeps everything, scenarios included."},
    FormatInfo{.format = Format::Csv, .key = "csv", .name = "CSV", .ending = "csv", .otherEnding = "tsv",
               .write = asCsv, .purpose = "For a spreadsheet. Figures are filled in and scenarios are left out."},
    FormatInfo{.format = Format::Gift, .key = "gift", .name = "GIFT", .ending = "gift", .read = readGift,
               .write = asGift, .purpose = "For Moodle. Figures are filled in and scenarios are left out."},
    FormatInfo{.format = Format::MoodleXml, .key = "moodle-xml", .name = "Moodle XML", .ending = "xml",
               .sign = R"(\A\s*<(?:\?xml|quiz))", .read = readMoodleXml, .write = asMoodleXml,
               .purpose = "For Moodle. Figures are filled in and scenarios are left out."},
    FormatInfo{.format = Format::Anki, .key = "anki", .name = "Anki text", .ending = "txt", .read = readAnki,
               .write = asAnkiText,
               .purpose = "Front and back cards, for Anki's File > Import. They do not come back into Headroom."},
    FormatInfo{.format = Format::Xlsx, .key = "xlsx", .name = "Excel", .ending = "xlsx", .otherEnding = "xlsm"},
    FormatInfo{.format = Format::Aiken, .key = "aiken", .name = "Aiken", .ending = "aiken",
               .sign = R"((?s)\A(?=.*^[ \t]*(?i:ANSWER):).*^[ \t]*A[.)])", .read = readAiken},
};
// clang-format on

inline const FormatInfo& infoOf(Format format)
{
    return kFormats.at(std::to_underlying(format));
}

/// By its key or an ending, in any letter case. Null if there is none.
const FormatInfo* formatNamed(std::string_view name);

/// Of the formats that are exported, or else of all.
std::vector<std::string> formatKeys(bool exported);

/// "*.toml *.csv ...", for a file dialog.
std::string importPatterns();

} // namespace app
