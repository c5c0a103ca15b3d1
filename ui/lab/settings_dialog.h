#pragma once

#include "app/lab/lab_session.h"
#include "ui/widgets/dialog.h"

namespace ui {

class Banner;

/// The scenario's settings that have no slider or picker. Changes show in the lab at once.
class SettingsDialog : public Dialog {
    Q_OBJECT

public:
    SettingsDialog(app::LabSession& session, sim::Use use, QWidget* parent);

private:
    QWidget* makeEditor(const sim::Field& field);

    app::LabSession* m_session;
    Banner* m_banner;
};

} // namespace ui
