#include "app/exchange/formats.h"

#include "sim/text.h"

namespace app {

const FormatInfo* formatNamed(std::string_view name)
{
    for (const FormatInfo& info : kFormats) {
        for (const char* each : {info.key, info.ending, info.otherEnding}) {
            if (each != nullptr && sim::sameIgnoringCase(each, name)) {
                return &info;
            }
        }
    }
    return nullptr;
}

std::vector<std::string> formatKeys(bool exported)
{
    std::vector<std::string> keys;
    for (const FormatInfo& info : kFormats) {
        if (info.write != nullptr || !exported) {
            keys.emplace_back(info.key);
        }
    }
    return keys;
}

std::string importPatterns()
{
    std::string patterns;
    for (const FormatInfo& info : kFormats) {
        for (const char* ending : {info.ending, info.otherEnding}) {
            if (ending != nullptr) {
                patterns.append(patterns.empty() ? "*." : " *.").append(ending);
            }
        }
    }
    return patterns;
}

} // namespace app
