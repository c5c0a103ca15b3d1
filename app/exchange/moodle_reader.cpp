#include "app/exchange/extras.h"
#include "app/exchange/formats.h"
#include "app/exchange/rich_text.h"
#include "app/exchange/xml_elements.h"
#include "app/files.h"
#include "app/lines.h"
#include "sim/text.h"

#include <algorithm>
#include <cmath>

namespace app {
namespace {

Markup markupOf(const Element& element, Markup inherited)
{
    const QString format = element.attribute(u"format");
    if (format == u"html" || format == u"markdown") {
        return format == u"html" ? Markup::Html : Markup::Markdown;
    }
    return format.isEmpty() ? inherited : Markup::Plain;
}

std::string textOf(const Element& element, Markup inherited, Incoming& item)
{
    if (!element.child(u"file").name.isEmpty()) {
        item.notes.insert("An attached picture or file was left out.");
    }
    return visibleText(element.child(u"text").text.toStdString(), markupOf(element, inherited), item.notes);
}

bool flagOf(const Element& question, QStringView name, bool otherwise)
{
    const QString value = question.child(name).text.trimmed().toLower();
    return value.isEmpty() ? otherwise : value != u"false" && value != u"0";
}

double fractionOf(const Element& answer)
{
    const QString written = answer.attribute(u"fraction").trimmed().replace(',', '.');
    bool number = false;
    const double fraction = written.toDouble(&number);
    if (!written.isEmpty() && (!number || !std::isfinite(fraction))) {
        throw sim::InputError("the fraction " + sim::inQuotes(written.toStdString()) + " is not a number");
    }
    return fraction;
}

void readAnswers(const Element& question, Markup markup, bool single, Incoming& item)
{
    std::vector<Option>& options = item.question.options;
    for (const Element& answer : question.children) {
        if (answer.name != u"answer") {
            continue;
        }
        if (options.size() == kMostOptions) {
            throw sim::InputError("it has over 9 options");
        }
        const double fraction = fractionOf(answer);
        const bool right = single ? fraction > 99.99 : fraction > 0;
        if (!right && fraction > 0) {
            item.notes.insert("An option with partial credit counts as wrong.");
        }
        options.push_back({.text = textOf(answer, markup, item),
                           .why = textOf(answer.child(u"feedback"), markup, item),
                           .correct = right});
    }
    if (single && std::ranges::count(options, true, &Option::correct) > 1) {
        throw sim::InputError("it takes one answer but gives full marks to several, so its key is not clear");
    }
}

/// By their texts or, if those are translated, by their order.
void nameTrueAndFalse(std::vector<Option>& options)
{
    if (options.size() != 2) {
        throw sim::InputError("a true/false question needs two answers");
    }
    if (sim::sameIgnoringCase(trimmed(options[0].text), "false") ||
        sim::sameIgnoringCase(trimmed(options[1].text), "true")) {
        std::swap(options[0], options[1]);
    }
    options[0].text = "True";
    options[1].text = "False";
}

void readChoiceQuestion(const Element& element, Incoming& item)
{
    const QString type = element.attribute(u"type");
    const bool trueFalse = type == u"truefalse";
    if (!trueFalse && type != u"multichoice") {
        refuseKind("of the kind " + sim::inQuotes(type.toStdString()));
    }
    Question& question = item.question;
    const Markup markup = markupOf(element.child(u"questiontext"), Markup::Html);
    const std::string extras = element.child(u"headroom").text.toStdString();
    question.title = element.child(u"name").child(u"text").text.toStdString();
    question.stem = textOf(element.child(u"questiontext"), markup, item);
    question.explanation = textOf(element.child(u"generalfeedback"), markup, item);
    if (!element.child(u"image").text.trimmed().isEmpty()) {
        item.notes.insert("An attached picture or file was left out.");
    }
    readAnswers(element, markup, trueFalse || flagOf(element, u"single", true), item);
    if (trueFalse) {
        nameTrueAndFalse(question.options);
    }
    applyExtras(extras, item);
    if (question.title == question.id) {
        question.title.clear(); // Moodle needs a name, so an export gives it the id.
    }
    question.keepOrder = trueFalse || !flagOf(element, u"shuffleanswers", false);
}

void noteUnused(const Element& question, Notes& notes)
{
    for (const Element& part : question.children) {
        if (part.name == u"tags" && !part.children.empty()) {
            notes.insert("Tags were left out.");
        } else if (part.name == u"hint") {
            notes.insert("Hints were left out.");
        } else if (part.name.endsWith(u"correctfeedback") && !part.child(u"text").text.trimmed().isEmpty()) {
            notes.insert("Moodle's combined feedback, such as \"Your answer is correct\", was left out.");
        }
    }
}

} // namespace

void readMoodleXml(std::string_view text, Reading& reading)
{
    std::string category;
    const auto handle = [&](const Element& element) {
        if (element.attribute(u"type") == u"category") {
            category = categoryOf(element.child(u"category").child(u"text").text.toStdString());
            return;
        }
        reading.take(element.line, [&](Incoming& item) {
            item.question.category = category;
            readChoiceQuestion(element, item);
            noteUnused(element, reading.notes);
        });
    };
    if (forEachElement(toQt(text), {"question"}, handle, reading) != u"quiz") {
        throw sim::InputError("this is XML, but not Moodle's, which holds a <quiz>");
    }
}

} // namespace app
