#include "ui/lab/speed_tab.h"

#include "app/files.h"
#include "app/lab/chart_data.h"
#include "sim/explain/arithmetic.h"
#include "sim/explain/summary.h"
#include "sim/limits.h"
#include "sim/text.h"
#include "ui/charts/budget_chart.h"
#include "ui/charts/roofline_chart.h"
#include "ui/lab/slider_grid.h"
#include "ui/lab/verdict_view.h"

namespace ui {
namespace {

using app::toQt;
using sim::FieldId;

StackedBar barOf(const sim::Speed& speed, const QString& name, bool faded)
{
    StackedBar bar{.name = name, .total = toQt(sim::formatSeconds(speed.tokenSeconds)), .faded = faded};
    for (const sim::StepPart part : sim::kStepParts) {
        bar.values << speed.step.part(part) * 1e3;
    }
    return bar;
}

} // namespace

SpeedTab::SpeedTab(app::LabSession& session, Banner* banner)
    : LabTab(session, "speedTab"),
      m_verdict(new VerdictView(tr("Simulated, typically ±%1").arg(toQt(sim::formatPercent(sim::kTypicalSpeedError))))),
      m_fillSequence(makeButton({}, "fillSequence")),
      m_step(new BudgetChart("stepChart", segmentsOf(sim::kStepParts))),
      m_roofline(new RooflineChart),
      m_picture(makeGroup(column(
          {m_verdict, column({makeTag("caption", tr("Milliseconds in each token")), m_step}, 0), {m_roofline, 1}}))),
      m_sliders(new SliderGrid(
          session, use(), {FieldId::Weights, FieldId::Kv, FieldId::Input, FieldId::Batch, FieldId::Tp, FieldId::Output},
          banner)),
      m_arithmetic(new Label("body", {}, "arithmetic"))
{
    m_verdict->setToolTip(tr("The median error against published benchmarks. Nine in ten are within %1.")
                              .arg(toQt(sim::formatPercent(sim::kLargeSpeedError))));
    m_verdict->addButton(m_fillSequence);
    m_fillSequence->setToolTip(tr("Lengthen the prompts until each request reaches the sequence length"));
    connect(m_fillSequence, &QPushButton::clicked, this, [&session] {
        if (const auto prompt = session.promptToFillSequence()) {
            session.set(FieldId::Input, QString::number(*prompt));
        }
    });
    m_step->setAccessibleName(tr("The time of one token"));
    m_arithmetic->reserveLines(2);
    setLayout(row({makeScroller(column({{m_picture, 1}, m_sliders, makeFrame("inset", row({m_arithmetic}), 0.6)}))}));
}

Picture SpeedTab::picture() const
{
    const sim::Scenario& scenario = session().scenario();
    return {m_roofline->speeds() ? m_picture : nullptr,
            toQt(sim::engineSummary(scenario) + ", for " + sim::requestsSummary(scenario))};
}

app::Table SpeedTab::figures() const
{
    const auto& speeds = m_roofline->speeds();
    return speeds ? app::tableOf(speeds->byBatch) : app::Table();
}

void SpeedTab::refresh()
{
    const sim::Scenario& scenario = session().scenario();
    m_sliders->refresh();
    const bool fallsShort = session().promptToFillSequence().has_value();
    m_fillSequence->setText(tr("Use %1 tokens").arg(toQt(sim::formatCount(scenario.seq))));
    m_fillSequence->setVisible(fallsShort);
    if (sim::tpProblem(scenario)) {
        m_verdict->showVerdict(sim::tpVerdict(scenario));
        m_step->setBudgets({});
        m_roofline->setSpeeds({});
        m_arithmetic->setPlain(QString());
        return;
    }
    RooflineChart::Speeds speeds{.own = sim::speed(scenario), .byBatch = sim::sweepSpeed(scenario)};
    QList<StackedBar> bars;
    if (const sim::Scenario* before = session().before(); before != nullptr && !sim::tpProblem(*before)) {
        speeds.beforeName = session().beforeName();
        bars << barOf(speeds.before.emplace(sim::speed(*before)), speeds.beforeName, true);
    }
    m_step->setBudgets(bars << barOf(speeds.own, session().name(), false));
    sim::Verdict verdict = session().judged(sim::speedVerdict(scenario, speeds.own));
    if (fallsShort) {
        verdict.detail +=
            tr(" These requests are %1 tokens long, and the Memory tab's are %2.")
                .arg(toQt(sim::formatCount(scenario.input + scenario.output)), toQt(sim::formatCount(scenario.seq)))
                .toStdString();
    }
    m_verdict->showVerdict(verdict);
    m_arithmetic->setPlain(sim::speedArithmetic(speeds.own));
    m_roofline->setSpeeds(std::move(speeds));
}

} // namespace ui
