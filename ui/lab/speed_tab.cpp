#include "ui/lab/speed_tab.h"

#include "sim/explain/arithmetic.h"
#include "sim/limits.h"
#include "sim/sweep.h"
#include "ui/charts/roofline_chart.h"
#include "ui/lab/slider_grid.h"
#include "ui/lab/verdict_view.h"

namespace ui {

using sim::FieldId;

SpeedTab::SpeedTab(app::LabSession& session, Banner* banner)
    : LabTab(session, "speedTab"),
      m_verdict(new VerdictView),
      m_roofline(new RooflineChart),
      m_sliders(new SliderGrid(
          session, {FieldId::Weights, FieldId::Kv, FieldId::Input, FieldId::Batch, FieldId::Tp, FieldId::Output},
          banner)),
      m_arithmetic(new Label("body", {}, "arithmetic"))
{
    m_arithmetic->reserveLines(2);
    setLayout(column({m_verdict, {m_roofline, 1}, m_sliders, makeFrame("inset", row({m_arithmetic}), 0.6)}));
}

void SpeedTab::refresh()
{
    const sim::Scenario& scenario = session().scenario();
    m_sliders->refresh();
    if (sim::tpProblem(scenario)) {
        m_verdict->showVerdict(sim::tpVerdict(scenario));
        m_roofline->setSpeeds({});
        m_arithmetic->setPlain(QString());
        return;
    }
    RooflineChart::Speeds speeds{.own = sim::speed(scenario), .byBatch = sim::sweepSpeed(scenario)};
    if (const sim::Scenario* before = session().before()) {
        speeds.before = sim::speed(*before);
        speeds.beforeName = app::LabSession::beforeName();
    }
    m_verdict->showVerdict(session().judged(sim::speedVerdict(scenario, speeds.own)));
    m_arithmetic->setPlain(sim::speedArithmetic(speeds.own));
    m_roofline->setSpeeds(std::move(speeds));
}

} // namespace ui
