#pragma once

#include "ui/lab/lab_tab.h"

class QPushButton;

namespace ui {

class Banner;
class BudgetChart;
class Label;
class RooflineChart;
class SliderGrid;
class VerdictView;

/// Tokens a second, and what bounds them.
class SpeedTab : public LabTab {
    Q_OBJECT

public:
    SpeedTab(app::LabSession& session, Banner* banner);

    [[nodiscard]] Picture picture() const override;
    [[nodiscard]] app::Table figures() const override;

protected:
    void refresh() override;

private:
    VerdictView* m_verdict;
    QPushButton* m_fillSequence;
    BudgetChart* m_step;
    RooflineChart* m_roofline;
    QWidget* m_picture;
    SliderGrid* m_sliders;
    Label* m_arithmetic;
};

} // namespace ui
