#pragma once

#include "app/lab/lab_session.h"
#include "sim/deployments.h"
#include "ui/widgets/dialog.h"

namespace ui {

class TextTable;

/// "Smallest set-up": the fewest GPUs of each kind that hold the lab's load.
class DeploymentsDialog : public Dialog {
    Q_OBJECT

public:
    DeploymentsDialog(app::LabSession& session, QWidget* parent);

private:
    QLayout* makeRoundingButtons();
    void search(sim::Rounding rounding);
    void showNotes(int row);
    void useChosen();

    app::LabSession* m_session;
    std::vector<sim::Deployment> m_found;
    TextTable* m_table;
    Label* m_notes;
    QPushButton* m_use;
};

} // namespace ui
