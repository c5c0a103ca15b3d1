#include "ui/lab/form_dialog.h"

#include "app/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"

#include <QFormLayout>
#include <QLineEdit>

namespace ui {

FormDialog::FormDialog(const QString& title, std::span<const sim::FormField> fields, const sim::FormValues& values,
                       std::function<void(const sim::FormValues&)> use, QWidget* parent)
    : Dialog(title, parent)
{
    auto* form = new QFormLayout;
    for (const sim::FormField& field : fields) {
        auto* editor = new QLineEdit(values.contains(field.key) ? app::toQt(values.at(field.key)) : field.initial);
        editor->setObjectName(field.key);
        editor->setMinimumWidth(em(16));
        form->addRow(field.label, editor);
    }
    auto* banner = new Banner("formMessage");
    QPushButton* accept = makeButton(tr("Use it"), "useForm", "primary");
    accept->setDefault(true);
    connect(accept, &QPushButton::clicked, this, [this, banner, use = std::move(use)] {
        sim::FormValues typed;
        for (const QLineEdit* editor : findChildren<QLineEdit*>()) {
            typed[editor->objectName().toStdString()] = editor->text().toStdString();
        }
        if (banner->attempt([&] { use(typed); })) {
            QDialog::accept();
        }
    });
    setContent(column({form, banner}), {makeCloseButton(tr("Cancel")), accept});
}

} // namespace ui
