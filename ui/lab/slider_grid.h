#pragma once

#include "app/lab/lab_session.h"
#include "ui/widgets/banner.h"

namespace ui {

class FieldSlider;

/// A tab's sliders, and a line about the one last touched.
class SliderGrid : public QWidget {
    Q_OBJECT

public:
    /// A typed value that is not allowed is explained in `banner`.
    SliderGrid(app::LabSession& session, sim::Use use, std::vector<sim::FieldId> fields, Banner* banner);

    /// The slider last touched if it is one of these, and otherwise the one that says most in this tab.
    [[nodiscard]] sim::FieldId active() const;
    void refresh();

private:
    app::LabSession* m_session;
    sim::Use m_use;
    std::vector<sim::FieldId> m_fields;
    std::vector<FieldSlider*> m_sliders;
    LinkLabel* m_advice;
    QPushButton* m_mixLengths;
};

} // namespace ui
