#pragma once

#include <string>
#include <string_view>

namespace app {

/// What becomes of HTML that is written among the Markdown.
enum class RawHtml { Kept, Escaped };

/// CommonMark, with tables.
std::string htmlOfMarkdown(std::string_view markdown, RawHtml raw = RawHtml::Escaped);

} // namespace app
