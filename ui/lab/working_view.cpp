#include "ui/lab/working_view.h"

#include "sim/text.h"
#include "ui/theme/theme.h"

#include <QButtonGroup>

namespace ui {

WorkingView::WorkingView()
    : m_buttons(new QButtonGroup(this)), m_legend(row({}, 0.15)), m_arithmetic(new Label("body", {}, "arithmetic"))
{
    m_arithmetic->reserveLines(2);
    setLayout(row({makeFrame("inset", column({m_legend, m_arithmetic}, 0.35), 0.6)}));
    connect(m_buttons, &QButtonGroup::idClicked, this, &WorkingView::choose);
}

void WorkingView::showWorkings(std::vector<Working> workings)
{
    m_workings = std::move(workings);
    for (int index = 0; index < std::ssize(m_workings); ++index) {
        if (m_buttons->button(index) == nullptr) {
            QPushButton* added = makeButton({}, "working", "part");
            added->setCheckable(true);
            added->setToolTip(tr("Show how this is worked out"));
            added->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            m_buttons->addButton(added, index);
            // Widths follow the names alone, so that they keep still as the figures change.
            const int letters = std::max(8, static_cast<int>(m_workings[index].name.size()));
            m_legend->addWidget(added, letters + (m_workings[index].fill == Qt::NoBrush ? 3 : 6));
        }
        const Working& working = m_workings[index];
        QAbstractButton* button = m_buttons->button(index);
        button->setText(QString(" %1\n %2")
                            .arg(working.name, working.size ? QString::fromStdString(sim::formatBytes(*working.size))
                                                            : tr("no start")));
        if (working.fill != Qt::NoBrush && button->property("fill") != working.fill.color()) {
            button->setProperty("fill", working.fill.color());
            button->setIcon(swatch(working.fill));
        }
        button->setIconSize({em(0.9), em(0.9)});
    }
    choose(m_chosen);
}

void WorkingView::choose(int index)
{
    m_chosen = index;
    if (index < std::ssize(m_workings)) {
        m_buttons->button(index)->setChecked(true);
        m_arithmetic->setPlain(m_workings[index].arithmetic);
    }
}

} // namespace ui
