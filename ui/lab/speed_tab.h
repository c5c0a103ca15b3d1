#pragma once

#include "ui/lab/lab_tab.h"

namespace ui {

class Banner;
class Label;
class RooflineChart;
class SliderGrid;
class VerdictView;

/// Tokens a second, and what bounds them.
class SpeedTab : public LabTab {
    Q_OBJECT

public:
    SpeedTab(app::LabSession& session, Banner* banner);

protected:
    void refresh() override;

private:
    VerdictView* m_verdict;
    RooflineChart* m_roofline;
    SliderGrid* m_sliders;
    Label* m_arithmetic;
};

} // namespace ui
