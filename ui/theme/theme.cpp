#include "ui/theme/theme.h"

#include "ui/theme/restyling.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIcon>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace ui {
namespace {

/// Qt caches icons and arrows under keys that each new dialog or palette changes, and would keep ten thousand of them.
constexpr int kPixmapCacheKib = 512;

Look& currentLook()
{
    static Look current;
    return current;
}

/// The same on every system. A click on a slider's track goes straight there, and the wheel scrolls past a list
/// without changing it.
class BaseStyle : public QProxyStyle {
public:
    BaseStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        if (hint == SH_ComboBox_AllowWheelScrolling || hint == SH_DialogButtonBox_ButtonsHaveIcons) {
            return 0;
        }
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, result);
    }
};

QString styleSheet()
{
    QFile file(":/theme/style.qss");
    const QString source = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
    const QHash<QString, QColor> colours = tokens().named();
    static const QRegularExpression variable(R"(@(\w+)|([\d.]+)em\b)");
    QString sheet;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : variable.globalMatch(source)) {
        sheet += source.mid(done, match.capturedStart() - done);
        sheet += match.hasCaptured(1) ? colours[match.captured(1)].name()
                                      : QString::number(em(match.captured(2).toDouble())) + "px";
        done = match.capturedEnd();
    }
    return sheet + source.mid(done);
}

QPalette palette()
{
    const Tokens& colours = tokens();
    QPalette result(colours.text, colours.card, colours.card, colours.border, colours.border, colours.text,
                    colours.onAccent, colours.card, colours.window);
    result.setColor(QPalette::Highlight, colours.accent);
    result.setColor(QPalette::HighlightedText, colours.onAccent);
    result.setColor(QPalette::Link, colours.accent);
    result.setColor(QPalette::PlaceholderText, colours.muted);
    return result;
}

} // namespace

void applyLook(Look look)
{
    const bool first = qApp->styleSheet().isEmpty();
    if (first) {
        QFontDatabase::addApplicationFont(":/fonts/Inter-Regular.otf");
        QFontDatabase::addApplicationFont(":/fonts/Inter-SemiBold.otf");
        QApplication::setStyle(new BaseStyle);
        QPixmapCache::setCacheLimit(kPixmapCacheKib);
        // Qt's file dialog would spend half of its opening time in search of a desktop's icons. It has its own.
        QIcon::setThemeSearchPaths({":/icon"});
    } else if (look == currentLook()) {
        return;
    }
    const Look old = std::exchange(currentLook(), look);
    if (first || look.textSize != old.textSize) {
        QApplication::setFont(paintFont(1));
    }
    QApplication::setPalette(palette());
    changeStyleSheet(styleSheet());
}

const Look& look()
{
    return currentLook();
}

const Tokens& tokens()
{
    return tokensOf(look().dark);
}

int em(double multiple)
{
    return qRound(multiple * look().textSize);
}

QFont paintFont(double multiple, bool bold)
{
    QFont font("Inter");
    font.setPixelSize(em(multiple));
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    // Shaping would take a third of each frame. Scripts that need it still get it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont fixedFont(double multiple)
{
    [[maybe_unused]] static const int loaded = QFontDatabase::addApplicationFont(":/fonts/JetBrainsMono-Regular.ttf");
    QFont font = paintFont(multiple);
    font.setFamily("JetBrains Mono");
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

int textSizeFor(QSize window)
{
    return std::max(13, std::min(window.width() / 90, window.height() / 58));
}

} // namespace ui
