#pragma once

#include "ui/widgets/controls.h"

class QButtonGroup;

namespace ui {

/// A figure, and the arithmetic behind it.
struct Working {
    QString name;
    QString figure;
    QBrush fill; ///< Its colour in the chart, if it has one.
    std::string arithmetic;
};

/// A chart's legend, in which choosing a figure shows how it is worked out.
class WorkingView : public QWidget {
    Q_OBJECT

public:
    WorkingView();

    void showWorkings(std::vector<Working> workings);
    void choose(int index);

private:
    std::vector<Working> m_workings;
    int m_chosen = 0;
    QButtonGroup* m_buttons;
    QBoxLayout* m_legend;
    Label* m_arithmetic;
};

} // namespace ui
