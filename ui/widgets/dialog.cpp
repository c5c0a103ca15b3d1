#include "ui/widgets/dialog.h"

#include "ui/theme/theme.h"

#include <QFileDialog>

namespace ui {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

Dialog::Dialog(const QString& title, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
}

void Dialog::setContent(Item content, const QList<QPushButton*>& buttons)
{
    QBoxLayout* footer = row({nullptr});
    for (QPushButton* button : buttons) {
        // A click takes the focus, and so first commits whatever was being typed.
        button->setFocusPolicy(Qt::StrongFocus);
        footer->addWidget(button);
    }
    content.stretch = 1;
    setLayout(column({content, footer}, 0.8));
    layout()->setContentsMargins(em(1.2), em(1), em(1.2), em(1));
}

QPushButton* Dialog::makeCloseButton(const QString& text)
{
    QPushButton* button = makeButton(text, "close");
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, &QDialog::reject);
    return button;
}

void askToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, filter, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto follow = [dialog](const QString& kind) {
        dialog->setDefaultSuffix(kind.section("*.", 1, 1).section(')', 0, 0));
    };
    follow(filter);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    dialog->open();
}

} // namespace ui
