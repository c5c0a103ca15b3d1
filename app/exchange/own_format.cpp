#include "app/bank/own_file.h"
#include "app/bank/question_writer.h"
#include "app/exchange/formats.h"

// Headroom's own format, which is that of a user's bank.
namespace app {

void readOwnFormat(std::string_view text, Reading& reading)
{
    const std::vector<Passage> passages = passagesOf(text);
    for (const Passage& passage : passages) {
        reading.reach(&passage - passages.data(), passages.size());
        reading.take(passage.line, [&](Incoming& item) {
            item.question = readPassage(passage);
            item.orderStated = true;
            if (item.question.situation) {
                asShown(item.question);
            }
        });
    }
}

std::string asOwnFormat(const std::vector<Question>& questions)
{
    std::string text = kOwnFileHeading;
    for (const Question& question : questions) {
        text.append("\n").append(questionAsToml(question)).append("\n");
    }
    return text;
}

} // namespace app
