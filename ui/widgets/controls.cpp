#include "ui/widgets/controls.h"

#include "app/progress/study_day.h"
#include "ui/theme/theme.h"
#include "ui/widgets/keyboard.h"

#include <QComboBox>
#include <QEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollArea>
#include <QShortcut>
#include <QStyle>
#include <QTabBar>
#include <QUrl>

#include <algorithm>
#include <array>
#include <utility>

namespace ui {
namespace {

/// Lets a path or any other very long word wrap, with zero-width spaces.
QString breakable(QString text)
{
    static const QRegularExpression longRun(R"((\S{24})(?=\S))", QRegularExpression::UseUnicodePropertiesOption);
    return text.replace(longRun, QStringLiteral("\\1\u200b"));
}

/// "nvidia.github.io/TensorRT-LLM/…/memory.html"
QString shortAddress(const QUrl& address)
{
    QStringList parts = address.path().split('/', Qt::SkipEmptyParts);
    const qsizetype kept = address.host() == "github.com" ? 2 : 1;
    if (parts.size() > kept + 1) {
        parts = parts.first(kept) + QStringList{"…", parts.last()};
    }
    return (QStringList{address.host()} + parts).join('/');
}

/// Follows the text size, which changes with the window.
class Measure : public QWidget {
public:
    explicit Measure(double most) : m_most(most) { setMaximumWidth(em(most)); }

protected:
    void changeEvent(QEvent* event) override
    {
        setMaximumWidth(em(m_most));
        QWidget::changeEvent(event);
    }

private:
    double m_most;
};

/// Qt loses a resize that comes while a scroll area's content is being shown.
class ScrolledContent : public QWidget {
protected:
    void showEvent(QShowEvent* /*event*/) override { layout()->update(); }
};

/// To measure its content, Qt polishes all of it, and from then on does so again whenever an ancestor gets a new
/// parent. So nothing is measured while a screen is still being put together.
class Scroller : public QScrollArea {
public:
    explicit Scroller(QLayout* content)
    {
        setWidgetResizable(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFocusPolicy(Qt::ClickFocus);
        setWidget(new ScrolledContent);
        widget()->setLayout(content);
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::Polish) {
            m_polished = true;
            std::ranges::for_each(widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly),
                                  &QWidget::ensurePolished);
        }
        return (event->type() == QEvent::StyleChange && !m_polished) || QScrollArea::event(event);
    }

    /// It never scrolls sideways, so Left and Right are its screen's.
    void keyPressEvent(QKeyEvent* event) override
    {
        event->key() == Qt::Key_Left || event->key() == Qt::Key_Right ? event->ignore()
                                                                      : QScrollArea::keyPressEvent(event);
    }

private:
    bool m_polished = false;
};

class Button : public QPushButton {
public:
    using QPushButton::QPushButton;

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPushButton::paintEvent(event);
        if (hasFocus()) {
            QPainter painter(this);
            drawFocusRing(painter, rect(), em(0.45));
        }
    }
};

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Item> items, double gap)
{
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(em(gap));
    for (const Item& item : items) {
        if (item.widget != nullptr) {
            layout->addWidget(item.widget, item.stretch);
        } else if (item.layout != nullptr) {
            layout->addLayout(item.layout, item.stretch);
        } else {
            layout->addStretch(item.stretch);
        }
    }
    return layout;
}

} // namespace

WrappingLabel::WrappingLabel(const char* role, const char* name, Qt::TextFormat format)
{
    setObjectName(name);
    setProperty("role", role);
    setTextFormat(format);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setWordWrap(true);
}

int WrappingLabel::heightForWidth(int width) const
{
    ensurePolished();
    if (m_measured.text != text() || m_measured.font != font() || m_measured.heights.size() > 16) {
        m_measured = {text(), font()};
    }
    int& height = m_measured.heights[width];
    height = height > 0 ? height : QLabel::heightForWidth(width);
    return std::max(height, m_lines * (fontMetrics().lineSpacing() + 1));
}

QSize WrappingLabel::sizeHint() const
{
    constexpr qsizetype kCharactersALine = 60;
    const int lines = static_cast<int>(text().size() / kCharactersALine) + 1;
    return isLong() ? QSize(em(28), (textFormat() == Qt::RichText ? 1 : lines) * fontMetrics().lineSpacing())
                    : QLabel::sizeHint();
}

QSize WrappingLabel::minimumSizeHint() const
{
    return isLong() ? QSize(em(6), fontMetrics().lineSpacing()) : QLabel::minimumSizeHint();
}

Label::Label(const char* role, const QString& text, const char* name) : WrappingLabel(role, name, Qt::PlainText)
{
    setPlain(text);
}

void Label::setPlain(const QString& text)
{
    m_plain = text;
    setText(breakable(text));
}

void Label::setTone(sim::Tone tone)
{
    setStyleProperty(this, "tone", std::array{"plain", "good", "bad", "warn"}.at(std::to_underlying(tone)));
}

LinkLabel::LinkLabel(const char* name) : WrappingLabel("small", name, Qt::RichText)
{
    setOpenExternalLinks(true);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    setFocusPolicy(Qt::TabFocus);
}

void LinkLabel::setLinks(const QString& text, const QList<std::pair<QString, QString>>& links, const QString& between)
{
    QStringList parts{breakable(text).toHtmlEscaped()};
    for (const auto& [name, address] : links) {
        parts << QString(R"(<a href="%1">%2</a>)").arg(address.toHtmlEscaped(), breakable(name).toHtmlEscaped());
    }
    const QString separator = between.toHtmlEscaped().replace('\n', "<br>");
    m_markup = parts.first() + (between.contains('\n') ? separator : " ") + parts.mid(1).join(separator);
    setText(m_markup);
}

void LinkLabel::setSources(QDate reviewed, const std::vector<std::string>& sources, const QString& between)
{
    QList<std::pair<QString, QString>> links;
    for (const std::string& source : sources) {
        const QString address = QString::fromStdString(source);
        links.emplace_back(shortAddress(QUrl(address)), address);
    }
    const QString origin = tr("Model-written. Last model-reviewed on %1. ").arg(app::longDate(reviewed));
    setLinks((reviewed.isValid() ? origin : QString()) + tr("Sources:"), links, between);
}

void LinkLabel::changeEvent(QEvent* event)
{
    // Links take their colour when the text is set.
    if (event->type() == QEvent::StyleChange) {
        clear();
        setText(m_markup);
    }
    QLabel::changeEvent(event);
}

Label* makeTag(const char* role, const QString& text, const char* name)
{
    auto* label = new Label(role, text, name);
    label->setWordWrap(false);
    label->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return label;
}

QPushButton* makeButton(const QString& text, const char* name, const char* role)
{
    auto* button = new Button(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    button->setCursor(Qt::PointingHandCursor);
    if (role != nullptr) {
        button->setProperty("role", role);
    }
    return button;
}

void setShortcut(QPushButton* button, QKeyCombination keys)
{
    auto* shortcut = new QShortcut(keys, button, button, &QPushButton::click);
    shortcut->setAutoRepeat(false);
    button->setToolTip(shortcut->key().toString(QKeySequence::NativeText));
}

QComboBox* makeList(const QString& accessibleName, const char* name, const QStringList& items)
{
    auto* list = new QComboBox;
    list->setObjectName(name);
    list->setAccessibleName(accessibleName);
#ifdef Q_OS_UNIX
    // Here Qt gives a screen reader the list's value in place of its name.
    list->setAccessibleDescription(accessibleName);
#endif
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMaxVisibleItems(20);
    list->addItems(items);
    return list;
}

QFrame* makeFrame(const char* role, QLayout* content, double padding)
{
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    content->setContentsMargins(em(padding), em(padding * 0.8), em(padding), em(padding * 0.8));
    frame->setLayout(content);
    return frame;
}

QWidget* makeGroup(QLayout* content)
{
    auto* group = new QWidget;
    group->setLayout(content);
    return group;
}

QWidget* makeScroller(QLayout* content)
{
    return new Scroller(content);
}

QBoxLayout* row(std::initializer_list<Item> items, double gap)
{
    return box(QBoxLayout::LeftToRight, items, gap);
}

QBoxLayout* column(std::initializer_list<Item> items, double gap)
{
    return box(QBoxLayout::TopToBottom, items, gap);
}

QTabBar* makeTabs(const QString& accessibleName, const QStringList& titles)
{
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(accessibleName);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    for (const QString& title : titles) {
        tabs->addTab(title);
    }
    return tabs;
}

QBoxLayout* captioned(const QString& caption, Item item)
{
    return column({makeTag("caption", caption), item}, 0.25);
}

QBoxLayout* centred(Item item, double most)
{
    auto* measure = new Measure(most);
    measure->setLayout(column({item}));
    return row({nullptr, {measure, 1000}, nullptr}, 0);
}

bool pressOnEnter(const QKeyEvent& event, const QWidget& screen)
{
    QWidget* focused = screen.window()->focusWidget();
    const bool enter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    // Enter in a box belongs to that box.
    const bool typing = focused != nullptr && (focused->inherits("QLineEdit") || focused->inherits("QAbstractSpinBox"));
    if (!enter || typing || event.isAutoRepeat() || (event.modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier) {
        return false;
    }
    QList<QPushButton*> buttons = screen.findChildren<QPushButton*>();
    buttons.removeIf([&](const QPushButton* each) {
        return !each->isVisible() || (each != focused && each->property("role") != "primary");
    });
    if (!buttons.isEmpty()) {
        (buttons.contains(focused) ? qobject_cast<QPushButton*>(focused) : buttons.first())->click();
    }
    return true;
}

void setStyleProperty(QWidget* widget, const char* name, const QVariant& value)
{
    if (widget->property(name) != value) {
        widget->setProperty(name, value);
        widget->style()->polish(widget);
        widget->update();
    }
}

} // namespace ui
