#pragma once

#include "sim/form.h"
#include "ui/widgets/dialog.h"

namespace ui {

/// A form for a custom model or GPU. It stays open, and says why, for as long as `use` throws.
class FormDialog : public Dialog {
    Q_OBJECT

public:
    FormDialog(const QString& title, std::span<const sim::FormField> fields, const sim::FormValues& values,
               std::function<void(const sim::FormValues&)> use, QWidget* parent);
};

} // namespace ui
