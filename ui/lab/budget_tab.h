#pragma once

#include "ui/charts/budget_chart.h"
#include "ui/lab/lab_tab.h"
#include "ui/lab/working_view.h"

namespace ui {

class Banner;
class SliderGrid;
class SweepChart;
class VerdictView;

/// What each GPU holds, against what it may use. The Memory and Training tabs say what the parts are.
class BudgetTab : public LabTab {
    Q_OBJECT

public:
    [[nodiscard]] Picture picture() const override;
    [[nodiscard]] app::Table figures() const override;

protected:
    BudgetTab(app::LabSession& session, const char* name, sim::Use use, const Segments& segments,
              std::vector<sim::FieldId> sliders, Banner* banner);

    /// The set-up and the load, in a line.
    [[nodiscard]] virtual std::string summary() const = 0;
    /// Also for a scenario whose model cannot be divided as it says.
    [[nodiscard]] virtual sim::Verdict verdict() const = 0;
    /// One for each part, then any others.
    [[nodiscard]] virtual std::vector<Working> workings() const = 0;
    /// The index of the part that a slider moves most.
    [[nodiscard]] virtual int partMovedBy(sim::FieldId slider) const = 0;

    void refresh() override;

private:
    Segments m_segments;
    VerdictView* m_verdict;
    QPushButton* m_makeItFit;
    QPushButton* m_smallest;
    BudgetChart* m_budget;
    SweepChart* m_sweep;
    QWidget* m_picture;
    SliderGrid* m_sliders;
    WorkingView* m_workings;
    std::optional<sim::FieldId> m_followed;
};

} // namespace ui
