#include "ui/theme/page_style.h"

#include "ui/theme/theme.h"

#include <QTextDocument>

namespace ui {
namespace {

QString pageStyle()
{
    fixedFont(1); // Loads the font.
    return QString("h1, h2, h3, strong, th { font-weight: 600; } h2, h3 { margin-top: %1px; } "
                   "p, ul, ol, pre, table { margin-top: %2px; margin-bottom: %2px; } li { margin-bottom: %3px; } "
                   "code, pre { font-family: 'JetBrains Mono'; font-size: %4px; } "
                   "pre { background: %5; white-space: pre-wrap; } table { border-collapse: collapse; } "
                   "th { color: %6; text-align: left; } th, td { padding: %3px; border-bottom: 1px solid %7; }")
        .arg(em(1.3))
        .arg(em(0.6))
        .arg(em(0.35))
        .arg(em(0.9))
        .arg(tokens().inset.name(), tokens().muted.name(), tokens().border.name());
}

} // namespace

void setPageStyle(QTextDocument& page)
{
    page.setDocumentMargin(em(0.8));
    page.setIndentWidth(em(1.4));
    page.setDefaultStyleSheet(pageStyle());
}

} // namespace ui
