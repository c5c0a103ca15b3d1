#include "app/markdown.h"

#include <md4c-html.h>

#include <memory>

namespace app {

std::string htmlOfMarkdown(std::string_view markdown, RawHtml raw)
{
    std::string html;
    const auto append = [](const MD_CHAR* part, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(part, size);
    };
    md_html(std::to_address(markdown.begin()), static_cast<MD_SIZE>(markdown.size()), append, &html,
            MD_FLAG_TABLES | (raw == RawHtml::Escaped ? MD_FLAG_NOHTML : 0), 0);
    return html;
}

} // namespace app
