#pragma once

#include "ui/charts/drawing.h"
#include "ui/widgets/controls.h"

#include <ranges>

class QButtonGroup;

namespace ui {

/// A figure, and the arithmetic behind it.
struct Working {
    QString name;
    std::optional<sim::Bytes> size; ///< Empty if the engine cannot start.
    QBrush fill;                    ///< Its colour in the chart, if it has one.
    std::string arithmetic;
};

/// A working for each part of a memory budget.
template <typename Parts, typename Budget>
std::vector<Working> partWorkings(const Parts& parts, const sim::Scenario& scenario, const Budget& budget)
{
    return parts | std::views::transform([&](auto part) {
               return Working{partName(part), budget.part(part), brushOf(part), partArithmetic(part, scenario, budget)};
           }) |
           std::ranges::to<std::vector>();
}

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
