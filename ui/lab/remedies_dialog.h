#pragma once

#include "app/lab/lab_session.h"
#include "ui/widgets/dialog.h"

namespace ui {

/// "Make it fit": the smallest changes that would, each with its cost and a button that applies it.
class RemediesDialog : public Dialog {
    Q_OBJECT

public:
    RemediesDialog(app::LabSession& session, sim::Use use, QWidget* parent);
};

} // namespace ui
