#include "app/exchange/formats.h"
#include "app/lines.h"
#include "sim/error.h"
#include "sim/text.h"

#include <algorithm>

namespace app {
namespace {

bool isOption(std::string_view line)
{
    return line.size() >= 2 && line[0] >= 'A' && line[0] <= 'Z' && (line[1] == '.' || line[1] == ')');
}

struct Pending {
    sim::Count line = 0;
    std::string_view stem;
    std::vector<std::string_view> options; ///< Each with its letter.
    bool doubtfulStem = false;             ///< The line just above it was dropped, and may be its first half.
};

void fill(Incoming& item, const Pending& pending, std::string_view answer)
{
    std::string letters;
    for (const char each : answer) {
        if (!std::string_view(" \t,;.()").contains(each)) {
            letters += each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
        }
    }
    std::string offered;
    item.question.stem = pending.stem;
    for (const std::string_view option : pending.options) {
        if (option.front() != 'A' + std::ssize(offered)) {
            throw sim::InputError("its options are not lettered A, B, C and so on");
        }
        offered += option.front();
        item.question.options.push_back(
            {.text = std::string(option.substr(2)), .correct = letters.contains(option.front())});
    }
    // Several keys have commas between them, or a word such as "bad" could be taken for three.
    const bool listed = std::ssize(letters) == std::ranges::count(answer, ',') + 1;
    if (offered.size() >= 2 && (!listed || letters.find_first_not_of(offered) != std::string::npos)) {
        throw sim::InputError("its answer " + sim::inQuotes(answer) + " is not the letter of an option");
    }
    if (pending.doubtfulStem) {
        item.notes.insert("A question in Aiken has one line, so the line above this one is not part of it.");
    }
}

} // namespace

void readAiken(std::string_view text, Reading& reading)
{
    constexpr std::string_view kAnswer = "ANSWER:";
    Pending pending;
    for (Lines lines(text); lines.next();) {
        const std::string_view line = trimmed(lines.text());
        const bool answer = sim::sameIgnoringCase(line.substr(0, kAnswer.size()), kAnswer);
        // "E. coli is…" is a stem if a first option follows.
        Lines ahead = lines;
        const bool opens =
            (pending.stem.empty() || !line.starts_with(static_cast<char>('A' + pending.options.size()))) &&
            ahead.next() && isOption(trimmed(ahead.text())) && trimmed(ahead.text()).starts_with('A');
        const bool option = isOption(line) && !opens;
        if ((answer || option) && pending.stem.empty()) {
            reading.skip(lines.number(), answer ? "this answer has no question" : "this option has no question");
        } else if (answer) {
            reading.take(pending.line,
                         [&](Incoming& item) { fill(item, pending, trimmed(line.substr(kAnswer.size()))); });
            reading.reach(lines.offset(), text.size());
            pending = {};
        } else if (option) {
            pending.options.push_back(line);
        } else if (!line.empty()) {
            if (!pending.stem.empty()) {
                reading.skip(pending.line, "the next question starts at line " + std::to_string(lines.number()) +
                                               ", before this one's ANSWER");
            }
            pending = {lines.number(), line, {}, !pending.stem.empty() && pending.line + 1 == lines.number()};
        }
    }
    if (!pending.stem.empty()) {
        reading.skip(pending.line, "the file ends before this question's ANSWER");
    }
}

} // namespace app
