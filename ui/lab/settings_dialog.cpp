#include "ui/lab/settings_dialog.h"

#include "app/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace ui {

namespace {

using app::toQt;

bool hasOwnControl(const sim::Field& field)
{
    using enum sim::FieldId;
    return field.id != SharedPrefix && (field.position || std::set{Model, Gpu, Workload, Allocator}.contains(field.id));
}

} // namespace

SettingsDialog::SettingsDialog(app::LabSession& session, sim::Use use, QWidget* parent)
    : Dialog(tr("Settings"), parent), m_session(&session), m_banner(new Banner("settingsMessage"))
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(em(1));
    grid->setColumnStretch(2, 1);
    grid->setColumnMinimumWidth(2, em(24));
    for (const sim::Field& field : sim::fields()) {
        if (field.usedIn(use) && !hasOwnControl(field)) {
            QWidget* editor = makeEditor(field);
            editor->setObjectName(toQt(field.key + "Setting"));
            editor->setAccessibleName(toQt(field.label));
            editor->setAccessibleDescription(toQt(field.label + ". " + field.help));
            auto* help = new Label("small", toQt(field.help));
            help->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
            const int line = grid->rowCount();
            grid->addWidget(makeTag("strong", toQt(field.label)), line, 0);
            grid->addWidget(editor, line, 1);
            grid->addWidget(help, line, 2);
        }
    }
    QPushButton* done = makeButton(tr("Done"), "done", "primary");
    connect(done, &QPushButton::clicked, this, [this] {
        if (m_banner->isHidden()) {
            accept();
        }
        m_banner->hide();
    });
    setContent(column({grid, m_banner}), {done});
}

QWidget* SettingsDialog::makeEditor(const sim::Field& field)
{
    const auto apply = [this, &field](const QString& value) {
        m_banner->attempt([&] { m_session->set(field.id, value); }, toQt(field.label) + ": ");
    };
    const auto value = [this, &field] { return toQt(field.get(m_session->scenario())); };
    if (field.stops.empty() || field.position) {
        auto* editor = new QLineEdit(value());
        connect(m_session, &app::LabSession::changed, editor, [=] { editor->setText(value()); });
        connect(editor, &QLineEdit::editingFinished, this, [=] {
            if (editor->isModified()) {
                apply(editor->text());
                editor->setText(value());
            }
        });
        return editor;
    }
    auto* list = new QComboBox;
    for (const std::string& stop : field.stops) {
        list->addItem(toQt(stop));
    }
    list->setCurrentText(value());
    connect(m_session, &app::LabSession::changed, list, [=] { list->setCurrentText(value()); });
    connect(list, &QComboBox::textActivated, this, apply);
    return list;
}

} // namespace ui
