#include "ui/measure/report_view.h"

#include "app/files.h"
#include "sim/measure/experiment.h"
#include "sim/measure/finding.h"
#include "sim/measure/operation.h"
#include "sim/text.h"
#include "ui/charts/bar_panel.h"

#include <ranges>

namespace ui {

using app::toQt;

ReportView::ReportView()
    : m_finding(new Label("strong", {}, "finding")),
      m_device(new Label("small", {}, "measuredOn")),
      m_footprint(new BarPanel("footprintBars", tr("Footprint"))),
      m_bandwidth(new BarPanel("bandwidthBars", tr("Bandwidth"))),
      m_time(new BarPanel("timeBars", tr("Time"))),
      m_error(new BarPanel("errorBars", tr("Rounding error"))),
      m_notes(new Label("small", {}, "notes"))
{
    setLayout(column({makeFrame("inset", column({m_finding, m_device}, 0.3), 0.7),
                      {row({m_footprint, m_bandwidth}, 1.8), 1},
                      {row({m_time, m_error}, 1.8), 1},
                      m_notes},
                     0.7));
}

void ReportView::showReport(const sim::Report& report)
{
    const sim::Case& shape = report.results.back().measured;
    const bool weights = !shape.kernel->readsCache;
    QList<Bar> footprints;
    QList<Bar> bandwidths;
    QList<Bar> times;
    QList<Bar> errors;
    for (const sim::Measurement& each : report.results) {
        const QString name = toQt(sim::caseLabel(report, each.measured));
        footprints << Bar{name, each.footprint, toQt(sim::formatBytes(each.footprint)), each.predicted,
                          weights ? 0 : each.footprint * each.emptyShare()};
        bandwidths << Bar{
            name, each.bandwidth(),
            tr("%1 GB/s · %2")
                .arg(toQt(sim::formatRounded(each.bandwidth() / 1e9)), toQt(sim::formatPercent(each.shareOfCeiling()))),
            each.ceiling};
        times << Bar{name, each.seconds, toQt(sim::formatSeconds(each.seconds))};
        errors << Bar{name, each.quantizationError,
                      each.quantizationError > 0 ? toQt(sim::formatPercent(each.quantizationError)) : tr("none")};
    }
    const BarPanel::Fill fill = weights ? BarPanel::Fill::Weights : BarPanel::Fill::Kv;
    m_footprint->setBars(footprints, fill,
                         weights ? tr("The mark is the prediction") : tr("Mark: predicted. Hatched: empty"));
    m_bandwidth->setBars(bandwidths, fill, tr("The mark is this device's read ceiling"));
    m_time->setBars(times, fill, tr("The median of one call"));
    m_error->setBars(errors, BarPanel::Fill::Neutral, tr("Of this layer's output, not model accuracy"));

    m_finding->setPlain(sim::finding(report));
    m_device->setPlain(tr("Measured on %1, at %2.").arg(toQt(report.device), toQt(sim::describeShape(shape))));
    auto notes = report.notes | std::views::transform(toQt) | std::ranges::to<QStringList>();
    m_notes->setPlain(notes.join('\n'));
}

} // namespace ui
