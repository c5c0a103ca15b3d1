#pragma once

class QTextDocument;

namespace ui {

/// The look of a page made from Markdown. Set it before the page's HTML.
void setPageStyle(QTextDocument& page);

} // namespace ui
