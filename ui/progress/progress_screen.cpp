#include "ui/progress/progress_screen.h"

#include "ui/progress/rank_chart.h"
#include "ui/progress/time_chart.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace ui {

ProgressScreen::ProgressScreen(app::Learner& learner) : Screen(learner, "progress")
{
    using Form = TimeChart::Form;
    constexpr int kColumns = 3;
    setAccessibleName(tr("Progress"));
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(em(0.8));
    for (PointChart* chart : std::initializer_list<PointChart*>{
             new TimeChart("readinessChart", Form::Line), new TimeChart("mockChart", Form::Columns),
             new TimeChart("reviewChart", Form::Columns), new RankChart("domainChart"), new RankChart("paceChart"),
             new RankChart("trapChart")}) {
        const int index = static_cast<int>(m_panels.size());
        const Panel& panel = m_panels.emplace_back(Panel{makeTag("strong"), new Label("small"), chart});
        panel.caption->reserveLines(2);
        connect(chart, &PointChart::picked, this,
                [this, chart](std::size_t point) { practise(chart->shown().points.at(point).practice()); });
        QFrame* card = makeFrame("card", column({panel.title, panel.caption, {chart, 1}}, 0.2), 1);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        grid->addWidget(card, index / kColumns, index % kColumns);
        grid->setColumnStretch(index % kColumns, 1);
        grid->setRowStretch(index / kColumns, 1);
    }
    setLayout(column({makeScroller(grid)}));
}

void ProgressScreen::refresh()
{
    std::vector<app::ProgressChart> charts = app::progressCharts(record(), learner().today());
    for (std::size_t index = 0; index < m_panels.size(); ++index) {
        app::ProgressChart& chart = charts.at(index);
        m_panels[index].title->setPlain(chart.title);
        m_panels[index].caption->setPlain(chart.points.empty() ? chart.caption : chart.caption + ' ' + chart.onClick);
        m_panels[index].chart->setData(std::move(chart));
    }
}

} // namespace ui
