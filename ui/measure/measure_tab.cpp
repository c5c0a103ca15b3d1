#include "ui/measure/measure_tab.h"

#include "app/files.h"
#include "app/measure/result_file.h"
#include "ui/lab/pickers.h"
#include "ui/measure/report_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"

#include <QButtonGroup>
#include <QProgressBar>

namespace ui {
namespace {

using app::toQt;

// The device list's data is a GPU's index, or one of these.
constexpr int kAutomatic = -1;
constexpr int kCpu = -2;

} // namespace

MeasureTab::MeasureTab(app::LabSession& session, const app::LocalGpus& gpus, Banner* banner)
    : LabTab(session, "measureTab"),
      m_measurer(gpus.setup()),
      m_banner(banner),
      m_experiments(new QButtonGroup(this)),
      m_question(new Label("title", {}, "experimentQuestion")),
      m_plan(new Label("muted", {}, "plan")),
      m_progress(new QProgressBar),
      m_results(new ReportView),
      m_placeholder(new Label("muted", {}, "measureHint")),
      m_device(new QComboBox),
      m_useCpu(makeButton(tr("Measure on the CPU"), "useCpu")),
      m_save(makeButton(tr("Save…"), "saveResult", "quiet")),
      m_start(makeButton(tr("Measure"), "measure", "primary")),
      m_cancel(makeButton(tr("Cancel"), "cancel", "primary"))
{
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_placeholder->setAlignment(Qt::AlignCenter);
    m_useCpu->hide();
    fitToPanel(m_device, "device", tr("Device to measure on"));
    listDevices(gpus);
    connect(&gpus, &app::LocalGpus::found, this, [this, &gpus] { listDevices(gpus); });

    QPushButton* open = makeButton(tr("Open a result…"), "openResult", "quiet");
    connect(open, &QPushButton::clicked, this, &MeasureTab::openRequested);
    connect(m_save, &QPushButton::clicked, this, &MeasureTab::askWhereToSave);
    connect(m_start, &QPushButton::clicked, this, [this] { start(m_experiment); });
    connect(m_cancel, &QPushButton::clicked, this, &MeasureTab::clear);
    connect(m_useCpu, &QPushButton::clicked, this, [this] {
        m_device->setCurrentIndex(m_device->findData(kCpu));
        start(m_experiment);
    });
    connect(&m_measurer, &app::Measurer::progressed, this,
            [this](double share) { m_progress->setValue(qRound(100 * share)); });
    connect(&m_measurer, &app::Measurer::measured, this,
            [this](const sim::Report& report) { showReport(report, m_origin); });
    connect(&m_measurer, &app::Measurer::failed, this, &MeasureTab::onFailed);

    setLayout(column({makeExperimentButtons(),
                      column({m_question, m_plan}, 0.1),
                      m_progress,
                      {makeScroller(column({m_results, m_placeholder})), 1},
                      row({{m_device, 2}, open, m_save, nullptr, m_useCpu, m_start, m_cancel})}));
}

QLayout* MeasureTab::makeExperimentButtons()
{
    QBoxLayout* buttons = row({}, 0.35);
    for (const sim::ExperimentInfo& each : sim::kExperiments) {
        QPushButton* button = makeButton(each.name, each.key, "chip");
        button->setCheckable(true);
        button->setToolTip(each.question);
        m_experiments->addButton(button, static_cast<int>(each.experiment));
        buttons->addWidget(button);
    }
    buttons->addStretch();
    connect(m_experiments, &QButtonGroup::idClicked, this, [this](int id) { start(static_cast<sim::Experiment>(id)); });
    return buttons;
}

void MeasureTab::listDevices(const app::LocalGpus& gpus)
{
    const QVariant chosen = m_device->currentData();
    m_device->clear();
    m_device->addItem(tr("Best device"), kAutomatic);
    for (const sim::LocalGpu& gpu : gpus.list()) {
        m_device->addItem(tr("GPU %1: %2").arg(gpu.index).arg(toQt(gpu.name)), static_cast<int>(gpu.index));
    }
    m_device->addItem(tr("CPU"), kCpu);
    m_device->setCurrentIndex(std::max(0, m_device->findData(chosen)));
}

void MeasureTab::start(sim::Experiment experiment)
{
    m_experiment = experiment;
    clear();
    m_banner->attempt([&] {
        sim::Plan plan = sim::planExperiment(experiment, session().scenario());
        const int device = m_device->currentData().toInt();
        plan.request.gpuIndex = std::max(0, device);
        const auto probe = device == kCpu ? app::ProbeKind::Cpu : app::ProbeKind::Cuda;
        m_origin = toQt(plan.summary);
        m_progress->setValue(0);
        m_measurer.start(plan.request, device == kAutomatic ? std::nullopt : std::optional(probe));
    });
    refresh();
}

void MeasureTab::showReport(const sim::Report& report, const QString& origin)
{
    m_measurer.cancel();
    m_origin = origin;
    m_report = report;
    m_experiment = sim::experimentIn(report).value_or(m_experiment);
    m_results->showReport(report);
    refresh();
}

void MeasureTab::clear()
{
    m_measurer.cancel();
    m_report.reset();
    m_useCpu->hide();
    refresh();
}

void MeasureTab::onFailed(const app::MeasureFailure& failure)
{
    m_banner->say(failure.message);
    m_useCpu->setVisible(failure.onGpu);
    refresh();
}

void MeasureTab::refresh()
{
    const bool running = m_measurer.running();
    const bool isExperiment = !m_report || sim::experimentIn(*m_report);
    m_experiments->setExclusive(isExperiment);
    m_experiments->button(static_cast<int>(m_experiment))->setChecked(isExperiment);
    m_experiments->setExclusive(true);
    m_question->setPlain(isExperiment ? sim::info(m_experiment).question : tr("A saved measurement"));
    if (running || m_report) {
        m_plan->setPlain(m_origin + '.');
    } else {
        try {
            m_plan->setPlain(sim::planExperiment(m_experiment, session().scenario()).summary + '.');
        } catch (const sim::InputError& error) {
            m_plan->setPlain(QString(error.what()));
        }
    }
    m_placeholder->setPlain(running ? tr("Checking each kernel against an FP64 reference, then timing it…")
                                    : tr("Measure runs real kernels on this machine's NVIDIA GPU, or else on its CPU.\n"
                                         "Choose an experiment above, or press Measure. It takes a few seconds."));
    m_placeholder->setVisible(!m_report);
    m_results->setVisible(m_report.has_value());
    m_save->setEnabled(m_report.has_value());
    m_progress->setVisible(running);
    // One button takes the other's place, and so also its focus.
    QPushButton* offered = running ? m_cancel : m_start;
    QPushButton* withdrawn = running ? m_start : m_cancel;
    offered->show();
    if (withdrawn->hasFocus()) {
        offered->setFocus();
    }
    withdrawn->hide();
}

void MeasureTab::askWhereToSave()
{
    askToSave(this, tr("Save the result"), tr("Result"),
              tr("JSON, which Headroom opens (*.json);;CSV, for a spreadsheet (*.csv)"),
              [this, report = m_report.value_or(sim::Report())](const QString& path) {
                  m_banner->attempt([&] { app::saveReport(path, report); });
              });
}

Picture MeasureTab::picture() const
{
    return {m_report ? m_results : nullptr, m_question->plain() + '\n' + m_plan->plain()};
}

app::Table MeasureTab::figures() const
{
    return m_report ? app::tableOf(*m_report) : app::Table();
}

} // namespace ui
