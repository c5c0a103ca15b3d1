#pragma once

#include "ui/lab/lab_tab.h"

namespace ui {

class Banner;
class BudgetChart;
class SliderGrid;
class SweepChart;
class VerdictView;
class WorkingView;

/// What each GPU holds, against what it may use.
class MemoryTab : public LabTab {
    Q_OBJECT

public:
    MemoryTab(app::LabSession& session, Banner* banner);

protected:
    void refresh() override;

private:
    void showWorkings(const sim::Budget& budget);

    VerdictView* m_verdict;
    BudgetChart* m_budget;
    SweepChart* m_sweep;
    SliderGrid* m_sliders;
    WorkingView* m_workings;
    std::optional<sim::FieldId> m_followed;
};

} // namespace ui
