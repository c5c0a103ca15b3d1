#include "app/exchange/extras.h"
#include "app/exchange/formats.h"
#include "app/files.h"

#include <QXmlStreamWriter>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

// Moodle's two formats. Every text is marked as plain, so that nothing in it is markup there either.
namespace app {
namespace {

/// An option's share of the mark, in percent, to the five decimals of Moodle's list of grades. Where there are several
/// keys, ticking every option must not earn full marks.
std::string weightOf(const Option& option, const Question& question)
{
    const auto keys = std::ranges::count(question.options, true, &Option::correct);
    if (keys == 1) {
        return option.correct ? "100" : "0";
    }
    const double share = 100.0 / static_cast<double>(option.correct ? keys : keys - std::ssize(question.options));
    return fmt::format("{:.7g}", share);
}

bool isTrueOrFalse(const Question& question)
{
    const std::vector<Option>& options = question.options;
    return question.keepOrder && options.size() == 2 && options[0].text == "True" && options[1].text == "False" &&
           options[0].correct != options[1].correct;
}

std::string escaped(std::string_view text)
{
    std::string result;
    for (const char each : text) {
        result += !std::string_view("~=#{}:\\\n").contains(each) ? "" : "\\";
        result += each == '\n' ? 'n' : each;
    }
    return result;
}

std::string plain(std::string_view text)
{
    return "[plain]" + escaped(text);
}

std::string giftAnswers(const Question& question)
{
    if (isTrueOrFalse(question)) {
        const bool key = question.options[0].correct;
        return fmt::format("{}#{}#{}\n", key ? "TRUE" : "FALSE", plain(question.options[key ? 1 : 0].why),
                           plain(question.options[key ? 0 : 1].why));
    }
    std::string text = "\n";
    const bool single = question.keys().size() == 1;
    for (const Option& option : question.options) {
        const std::string mark = single && option.correct ? "=" : "~";
        text += '\t' + mark + (single ? "" : '%' + weightOf(option, question) + '%') + plain(option.text) +
                (option.why.empty() ? "" : " #" + plain(option.why)) + '\n';
    }
    return text;
}

void writePart(QXmlStreamWriter& xml, const char* name, const std::string& text, bool formatted = true)
{
    xml.writeStartElement(name);
    if (formatted) {
        xml.writeAttribute("format", "plain_text");
    }
    xml.writeTextElement("text", toQt(text));
    xml.writeEndElement();
}

void writeQuestion(QXmlStreamWriter& xml, const Question& question)
{
    const bool trueOrFalse = isTrueOrFalse(question);
    xml.writeStartElement("question");
    xml.writeAttribute("type", trueOrFalse ? "truefalse" : "multichoice");
    writePart(xml, "name", question.title.empty() ? question.id : question.title, false);
    writePart(xml, "questiontext", stemWithExhibit(question));
    writePart(xml, "generalfeedback", explanationWithTrap(question));
    if (!trueOrFalse) {
        xml.writeTextElement("single", question.keys().size() == 1 ? "true" : "false");
        xml.writeTextElement("shuffleanswers", question.keepOrder ? "false" : "true");
        xml.writeTextElement("answernumbering", "ABCD");
    }
    for (const Option& option : question.options) {
        xml.writeStartElement("answer");
        xml.writeAttribute("fraction", toQt(weightOf(option, question)));
        xml.writeAttribute("format", "plain_text");
        xml.writeTextElement("text", trueOrFalse ? toQt(option.text).toLower() : toQt(option.text));
        writePart(xml, "feedback", option.why);
        xml.writeEndElement();
    }
    xml.writeTextElement("headroom", toQt(extrasOf(question)));
    xml.writeEndElement();
}

} // namespace

std::string asGift(const std::vector<Question>& questions)
{
    std::string text;
    std::string category;
    for (const Question& question : questions) {
        if (const std::string path = categoryPath(question); std::exchange(category, path) != path) {
            text += "$CATEGORY: " + category + "\n\n";
        }
        const std::string explanation = explanationWithTrap(question);
        text += fmt::format(
            "// headroom: {}\n{}{}{{{}{}}}\n\n", extrasOf(question),
            question.title.empty() ? "" : "::" + escaped(question.title) + "::", plain(stemWithExhibit(question)),
            giftAnswers(question), explanation.empty() ? "" : "\t####" + plain(explanation) + '\n');
    }
    return text;
}

std::string asMoodleXml(const std::vector<Question>& questions)
{
    QString text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(1);
    xml.writeStartDocument();
    xml.writeStartElement("quiz");
    std::string category;
    for (const Question& question : questions) {
        if (const std::string path = categoryPath(question); std::exchange(category, path) != path) {
            xml.writeStartElement("question");
            xml.writeAttribute("type", "category");
            writePart(xml, "category", path, false);
            xml.writeEndElement();
        }
        writeQuestion(xml, question);
    }
    xml.writeEndDocument();
    return text.toStdString();
}

} // namespace app
