#pragma once

#include "sim/measure/report.h"
#include "ui/widgets/controls.h"

namespace ui {

class BarPanel;

/// A measured report: its finding, its four charts, and its notes.
class ReportView : public QWidget {
    Q_OBJECT

public:
    ReportView();

    void showReport(const sim::Report& report);

private:
    Label* m_finding;
    Label* m_device;
    BarPanel* m_footprint;
    BarPanel* m_bandwidth;
    BarPanel* m_time;
    BarPanel* m_error;
    Label* m_notes;
};

} // namespace ui
