#include "ui/lab/lab_panel.h"

#include "app/bank/trial.h"
#include "app/measure/result_file.h"
#include "ui/lab/memory_tab.h"
#include "ui/lab/pickers.h"
#include "ui/lab/settings_dialog.h"
#include "ui/lab/speed_tab.h"
#include "ui/measure/measure_tab.h"
#include "ui/widgets/banner.h"

#include <QFileDialog>
#include <QStackedWidget>
#include <QTabBar>

namespace ui {

LabPanel::LabPanel(app::LocalGpus& gpus, const char* name)
    : m_banner(new Banner("labMessage")),
      m_tabs(new QTabBar),
      m_pages(new QStackedWidget),
      m_memory(new MemoryTab(m_session, m_banner)),
      m_speed(new SpeedTab(m_session, m_banner)),
      m_measure(new MeasureTab(m_session, gpus, m_banner)),
      m_measureButton(makeButton(tr("Measure this"), "measureThis")),
      m_reset(makeButton(tr("Reset"), "reset", "quiet"))
{
    setObjectName(name);
    m_tabs->setAccessibleName(tr("Lab tabs"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    addTab(m_memory, tr("Memory"));
    addTab(m_speed, tr("Speed"));
    addTab(m_measure, tr("Measure"));
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_pages, &QStackedWidget::currentChanged, this, &LabPanel::refresh);

    auto* models = new ModelPicker(m_session);
    connect(models, &ModelPicker::openRequested, this, &LabPanel::askForFile);
    connect(m_measure, &MeasureTab::openRequested, this, &LabPanel::askForFile);
    QPushButton* settings = makeButton(tr("More settings"), "moreSettings", "quiet");
    connect(settings, &QPushButton::clicked, this, [this] {
        auto* dialog = findChild<SettingsDialog*>();
        (dialog != nullptr ? dialog : new SettingsDialog(m_session, this))->show();
    });
    m_measureButton->setToolTip(tr("Run real kernels at this model's shapes, on this machine"));
    connect(m_measureButton, &QPushButton::clicked, this, &LabPanel::measure);
    connect(m_reset, &QPushButton::clicked, &m_session, &app::LabSession::reset);
    connect(&m_session, &app::LabSession::changed, this, &LabPanel::refresh);

    setLayout(
        row({makeFrame("card",
                       column({row({m_tabs, nullptr, m_measureButton}),
                               row({{models, 5}, {new GpuPicker(m_session, gpus), 5}, settings, nullptr, m_reset}),
                               m_banner,
                               {m_pages, 1}}),
                       1.1)}));
    refresh();
    gpus.find();
}

void LabPanel::addTab(QWidget* page, const QString& title)
{
    m_pages->addWidget(page);
    m_tabs->addTab(title);
}

void LabPanel::showTab(QWidget* page)
{
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

void LabPanel::showFocus()
{
    const auto& situation = m_session.situation();
    showTab(situation && situation->focus == app::Focus::Speed ? m_speed : m_memory);
}

void LabPanel::openSituation(const app::Situation& situation)
{
    m_banner->hide();
    m_measure->clear();
    m_session.openSituation(situation);
    showFocus();
}

void LabPanel::tryOut(const sim::Scenario& scenario, const QString& name)
{
    m_banner->hide();
    m_session.tryOut(scenario, name);
    if (m_pages->currentWidget() == m_measure) {
        showFocus();
    }
}

void LabPanel::measure()
{
    const auto& situation = m_session.situation();
    const auto suited = situation ? app::experimentFor(*situation, m_session.scenario()) : std::nullopt;
    showTab(m_measure);
    m_measure->start(suited.value_or(sim::Experiment::WeightPrecision));
}

void LabPanel::openFile(const QString& path)
{
    m_banner->attempt([&] {
        if (app::isReportFile(path)) {
            m_measure->showReport(app::loadReport(path), tr("From %1").arg(QFileInfo(path).fileName()));
            showTab(m_measure);
            return;
        }
        m_session.openFile(path);
        if (m_pages->currentWidget() == m_measure) {
            showFocus();
        }
    });
}

void LabPanel::askForFile()
{
    auto* dialog = new QFileDialog(this, tr("Open a model's config.json, a scenario or a result"), {},
                                   tr("Configs, scenarios and results (*.json *.toml);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &LabPanel::openFile);
    dialog->open();
}

void LabPanel::refresh()
{
    const auto& situation = m_session.situation();
    m_reset->setText(situation ? tr("Reset to question") : tr("Reset"));
    m_reset->setEnabled(
        !sim::differences(situation ? situation->scenario : sim::Scenario(), m_session.scenario()).empty());
    m_measureButton->setVisible(m_pages->currentWidget() != m_measure);
}

} // namespace ui
