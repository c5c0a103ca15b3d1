#pragma once

#include "ui/widgets/controls.h"

#include <QDialog>

#include <functional>

namespace ui {

/// A dialog in the theme's look, which deletes itself once closed.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(const QString& title, QWidget* parent);

    /// The buttons go in a row at the bottom right.
    void setContent(Item content, const QList<QPushButton*>& buttons);
    QPushButton* makeCloseButton(const QString& text);
    /// Enter presses the button that has the focus, or else the default one. For a dialog in whose boxes Enter only
    /// ends the typing, call this in place of naming a default.
    void pressPrimaryOnEnter() { m_primaryOnEnter = true; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool m_primaryOnEnter = false;
};

// These two return at once.
/// Runs `confirmed` if the button named `action` is pressed. Enter cancels.
void confirm(QWidget* parent, const QString& text, const QString& action, const std::function<void()>& confirmed);
void inform(QWidget* parent, const QString& text);

using PathHandler = std::function<void(const QString&)>;

// These return at once. A filter is written as "Name (*.a *.b);;Another (*.c)".
void askToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen);
/// Suggests `name`. A name without an ending gets the chosen filter's.
void askToSave(QWidget* parent, const QString& title, QString name, const QString& filter, const PathHandler& chosen);

} // namespace ui
