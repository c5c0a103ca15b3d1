#pragma once

#include <QPlainTextEdit>

namespace ui {

/// Plain text in a box that grows with it. Undo and Redo are left to the widgets around it.
class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    TextBox(const QString& title, const QString& name, int fewestLines);

    /// Does not signal a change.
    void setText(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    int m_fewestLines;
};

} // namespace ui
