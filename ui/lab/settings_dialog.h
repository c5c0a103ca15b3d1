#pragma once

#include "app/lab/lab_session.h"

#include <QDialog>

namespace ui {

class Banner;

/// The scenario's settings that have no slider or picker. Changes show in the lab at once.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(app::LabSession& session, QWidget* parent);

private:
    QWidget* makeEditor(const sim::Field& field);

    app::LabSession* m_session;
    Banner* m_banner;
};

} // namespace ui
