#include "ui/editor/text_box.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>

#include <algorithm>

namespace ui {

TextBox::TextBox(const QString& title, const QString& name, int fewestLines) : m_fewestLines(fewestLines)
{
    setObjectName(name);
    setAccessibleName(title);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setAcceptDrops(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(1);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, &TextBox::fit);
}

void TextBox::setText(const QString& text)
{
    if (text != toPlainText()) {
        const QSignalBlocker quiet(this);
        setPlainText(text);
        if (hasFocus()) {
            moveCursor(QTextCursor::End);
        }
    }
}

void TextBox::fit()
{
    constexpr int kMostLines = 14;
    // This layout gives its height in lines.
    const auto lines = static_cast<int>(document()->size().height());
    setVerticalScrollBarPolicy(lines > kMostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    const QMargins frame = contentsMargins();
    setFixedHeight(std::clamp(lines, m_fewestLines, kMostLines) * (fontMetrics().lineSpacing() + 1) + frame.top() +
                   frame.bottom() + 4);
}

void TextBox::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Undo) || event->matches(QKeySequence::Redo)) {
        event->ignore();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void TextBox::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    fit();
}

} // namespace ui
