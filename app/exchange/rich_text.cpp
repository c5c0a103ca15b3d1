#include "app/exchange/rich_text.h"

#include "app/bank/question_reader.h"
#include "app/lines.h"
#include "app/markdown.h"
#include "sim/error.h"
#include "sim/text.h"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>

namespace app {
namespace {

/// Room for pictures that are pasted into the markup.
constexpr std::size_t kMostMarkupBytes = 8 << 20;

bool among(std::string_view tag, std::initializer_list<std::string_view> tags)
{
    return std::ranges::contains(tags, tag);
}

std::string_view view(const xmlChar* text)
{
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string attribute(const xmlChar** attributes, std::string_view name)
{
    for (; attributes != nullptr && *attributes != nullptr; attributes += 2) {
        if (view(attributes[0]) == name) {
            return std::string(trimmed(view(attributes[1])));
        }
    }
    return {};
}

/// Gathers libxml2's callbacks into text.
struct Flattener {
    struct Open {
        std::string tag;
        std::size_t start = 0; ///< Of its content in `text`.
        std::string link;
        int items = 0;
    };

    Notes* notes;
    htmlParserCtxt* parser = nullptr;
    std::string text;
    std::vector<Open> open;
    bool tooDeep = false;

    [[nodiscard]] bool inside(std::initializer_list<std::string_view> tags) const
    {
        return std::ranges::any_of(open, [&](const Open& each) { return among(each.tag, tags); });
    }

    void breakLine(bool always = false)
    {
        text.erase(text.find_last_not_of(' ') + 1);
        if (always || (!text.empty() && text.back() != '\n')) {
            text += '\n';
        }
    }

    void addCharacters(std::string_view characters)
    {
        if (inside({"script", "style", "title", "svg", "annotation"})) {
            return;
        }
        const bool verbatim = inside({"pre"});
        for (; !characters.empty(); characters.remove_prefix(1)) {
            const bool hardSpace = characters.starts_with("\u00A0");
            characters.remove_prefix(hardSpace ? 1 : 0);
            const char each = hardSpace ? ' ' : characters.front();
            if (verbatim || (each != ' ' && each != '\n' && each != '\t')) {
                text += each;
            } else if (!text.empty() && text.back() != ' ' && text.back() != '\n') {
                text += ' ';
            }
        }
    }

    static bool isBlock(std::string_view tag)
    {
        return among(tag, {"p", "div", "pre", "li", "ul", "ol", "dt", "dd", "tr", "table", "caption", "blockquote",
                           "hr", "h1", "h2", "h3", "h4", "h5", "h6"});
    }

    void noteLoss(std::string_view tag, const xmlChar** attributes)
    {
        if (tag == "img" || tag == "svg") {
            const std::string description = attribute(attributes, "alt");
            text += description.empty() ? "[picture]" : "[picture: " + description + ']';
            notes->insert("A picture cannot be shown; [picture] marks its place.");
        } else if (among(tag, {"audio", "video", "iframe", "object", "embed"})) {
            text += "[media]";
            notes->insert("Sound, video or an embedded page cannot be shown; [media] marks its place.");
        } else if (tag == "math") {
            notes->insert("A MathML formula is shown without its layout.");
        } else if (tag == "table") {
            notes->insert("A table is shown as lines of text.");
        } else if (among(tag, {"b", "strong", "i", "em", "u", "s", "strike", "del", "mark"})) {
            notes->insert("Bold, italic, underlined or struck text is shown plain.");
        } else if (tag == "script") {
            notes->insert("A script was left out.");
        } else if (htmlTagLookup(reinterpret_cast<const xmlChar*>(std::string(tag).c_str())) == nullptr &&
                   !inside({"math", "svg", "audio", "video"})) {
            notes->insert("The unknown HTML tag " + sim::inQuotes(tag) + " was left out.");
        }
    }

    void start(std::string_view tag, const xmlChar** attributes)
    {
        if (open.size() >= kDeepestNesting) {
            tooDeep = true;
            xmlStopParser(parser);
            return;
        }
        if (tag == "li" || (tag == "br" && !inside({"td", "th"})) || (isBlock(tag) && !inside({"td", "th", "li"}))) {
            breakLine(tag == "br");
        } else if (isBlock(tag) || tag == "br") {
            addCharacters(" ");
        }
        if (tag == "li" && !open.empty()) {
            text += open.back().tag == "ol" ? std::to_string(++open.back().items) + ". " : "• ";
        } else if ((tag == "td" || tag == "th") && !open.empty() && open.back().items++ > 0) {
            addCharacters(" | ");
        }
        noteLoss(tag, attributes);
        open.push_back({std::string(tag), text.size(), tag == "a" ? attribute(attributes, "href") : ""});
    }

    void end()
    {
        if (open.empty()) {
            return;
        }
        const Open closed = std::move(open.back());
        open.pop_back();
        const std::size_t start = std::min(closed.start, text.size());
        const std::string content(trimmed(std::string_view(text).substr(start)));
        if ((closed.tag == "sup" || closed.tag == "sub") && !content.empty()) {
            // Or else 2<sup>10</sup> would read as 210.
            const bool simple = content.find_first_of(" +-/*") == std::string::npos;
            text.resize(start);
            text.append(closed.tag == "sup" ? "^" : "_").append(simple ? content : '(' + content + ')');
            notes->insert("Raised text is shown after ^, and lowered text after _.");
        } else if (isWebAddress(closed.link) && content != closed.link) {
            addCharacters(" (" + closed.link + ") ");
        } else if (!closed.link.empty() && !isWebAddress(closed.link)) {
            notes->insert("A link that is no web address was left out.");
        } else if (isBlock(closed.tag) && (closed.tag == "li" || !inside({"td", "th"}))) {
            breakLine();
        }
    }
};

std::string flattened(std::string_view html, Notes& notes)
{
    static const htmlSAXHandler callbacks = [] {
        xmlInitParser();
        htmlSAXHandler handler{};
        handler.startElement = [](void* to, const xmlChar* tag, const xmlChar** attributes) {
            static_cast<Flattener*>(to)->start(view(tag), attributes);
        };
        handler.endElement = [](void* to, const xmlChar*) { static_cast<Flattener*>(to)->end(); };
        handler.characters = [](void* to, const xmlChar* characters, int size) {
            static_cast<Flattener*>(to)->addCharacters(
                {reinterpret_cast<const char*>(characters), static_cast<std::size_t>(size)});
        };
        handler.ignorableWhitespace = handler.characters;
        return handler;
    }();
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(), htmlFreeParserCtxt);
    Flattener flattener{&notes, parser.get()};
    *parser->sax = callbacks;
    parser->userData = &flattener;
    const std::string page = "<div>" + std::string(html);
    htmlCtxtReadMemory(parser.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_IGNORE_ENC);
    if (flattener.tooDeep) {
        throw sim::InputError("its HTML is nested over " + std::to_string(kDeepestNesting) + " deep");
    }
    return std::move(flattener.text);
}

} // namespace

std::string visibleText(std::string_view text, Markup markup, Notes& notes)
{
    if (markup == Markup::Plain || (markup == Markup::Html && text.find_first_of("<&\n") == std::string_view::npos)) {
        return std::string(text);
    }
    // libxml2 compares each attribute of a tag with all those before it, so the spaces between them are limited too.
    const auto spaces =
        static_cast<std::size_t>(std::ranges::count_if(text, [](char each) { return each >= 0 && each <= ' '; }));
    if (text.size() > (markup == Markup::Html ? kMostMarkupBytes : kMostTextBytes) || spaces > kMostTextBytes) {
        throw sim::InputError("one of its texts passes the limit of " + sim::formatBytes(kMostTextBytes));
    }
    if (markup == Markup::Html) {
        return flattened(text, notes);
    }
    return flattened(htmlOfMarkdown(text, RawHtml::Kept), notes);
}

} // namespace app
