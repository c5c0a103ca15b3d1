#include "ui/widgets/dialog.h"

#include "app/files.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QFileDialog>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ui {
namespace {

void deleteOnceClosed(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
#ifdef __GLIBC__
    // glibc would keep the freed pages, and the program would stay as large as it has ever been.
    QObject::connect(dialog, &QObject::destroyed, qApp, [] { malloc_trim(0); }, Qt::QueuedConnection);
#endif
}

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    deleteOnceClosed(dialog);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    // For Qt's own dialog, whose size and columns do not follow the text.
    dialog->setViewMode(QFileDialog::List);
    dialog->resize(QSize(em(52), em(34)).boundedTo(parent->window()->size()));
    return dialog;
}

Dialog* makeMessage(QWidget* parent)
{
    auto* dialog = new Dialog("Headroom", parent);
    dialog->setMinimumWidth(em(32));
    return dialog;
}

} // namespace

Dialog::Dialog(const QString& title, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(title);
    deleteOnceClosed(this);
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

void Dialog::keyPressEvent(QKeyEvent* event)
{
    // Qt would press the default button, even with the focus on Cancel.
    const bool onButton = qobject_cast<QPushButton*>(focusWidget()) != nullptr;
    if ((!onButton && !m_primaryOnEnter) || !pressOnEnter(*event, *this)) {
        QDialog::keyPressEvent(event);
    }
}

QPushButton* Dialog::makeCloseButton(const QString& text)
{
    QPushButton* button = makeButton(text, "close");
    connect(button, &QPushButton::clicked, this, &QDialog::reject);
    return button;
}

void confirm(QWidget* parent, const QString& text, const QString& action, const std::function<void()>& confirmed)
{
    Dialog* dialog = makeMessage(parent);
    QPushButton* cancel = dialog->makeCloseButton(Dialog::tr("Cancel"));
    QPushButton* yes = makeButton(action, "confirm", "primary");
    cancel->setDefault(true);
    QObject::connect(yes, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, confirmed);
    dialog->setContent(new Label("body", text, "dialogText"), {cancel, yes});
    dialog->open();
}

void inform(QWidget* parent, const QString& text)
{
    Dialog* dialog = makeMessage(parent);
    QPushButton* close = dialog->makeCloseButton(Dialog::tr("Close"));
    close->setDefault(true);
    dialog->setContent(new Label("body", text, "dialogText"), {close});
    dialog->open();
}

void askToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, QString name, const QString& filter, const PathHandler& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, filter, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto follow = [dialog](const QString& kind) {
        dialog->setDefaultSuffix(kind.section("*.", 1, 1).section(')', 0, 0));
    };
    follow(filter);
    dialog->selectFile(app::fitForFileName(std::move(name)).replace('.', ' ').simplified().left(80));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    dialog->open();
}

} // namespace ui
