#pragma once

#include "app/table.h"
#include "ui/widgets/dialog.h"

namespace ui {

/// A chart's figures as a table, for those who cannot see the chart or want its exact values.
class FiguresDialog : public Dialog {
    Q_OBJECT

public:
    FiguresDialog(const QString& caption, const app::Table& figures, QWidget* parent);
};

} // namespace ui
