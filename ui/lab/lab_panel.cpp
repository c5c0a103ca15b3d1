#include "ui/lab/lab_panel.h"

#include "app/bank/trial.h"
#include "app/job.h"
#include "app/lessons/lesson_builder.h"
#include "app/measure/result_file.h"
#include "ui/blocks/blocks_tab.h"
#include "ui/lab/lab_menu.h"
#include "ui/lab/memory_tab.h"
#include "ui/lab/pickers.h"
#include "ui/lab/settings_dialog.h"
#include "ui/lab/speed_tab.h"
#include "ui/lab/training_tab.h"
#include "ui/measure/measure_tab.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/keyboard.h"

#include <QApplication>
#include <QFileInfo>
#include <QStackedWidget>
#include <QTabBar>

namespace ui {
namespace {

/// A workload of this size has about 30,000 rows, and takes about a frame to read.
constexpr qint64 kMostBytesReadAtOnce = 256 << 10;

} // namespace

LabPanel::LabPanel(app::LocalGpus& gpus, const char* name)
    : m_gpus(&gpus),
      m_banner(new Banner("labMessage")),
      m_tabs(makeTabs(tr("Lab tabs"), {tr("Memory"), tr("Speed"), tr("KV blocks"), tr("Training"), tr("Measure")})),
      m_pages(new QStackedWidget),
      m_measureButton(makeButton(tr("Measure this"), "measureThis")),
      m_present(makeButton(tr("Present"), "presentLab", "quiet")),
      m_reset(makeButton(tr("Reset"), "reset", "quiet")),
      m_reading(new app::Job)
{
    setObjectName(name);
    m_reading->setParent(this);
    connect(m_reading, &app::Job::failed, this, [this](const QString& message) {
        unsetCursor();
        m_banner->say(message);
    });
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        // Qt would pass the focus to the new page's first box, where any key would change a setting.
        if (m_pages->isAncestorOf(QApplication::focusWidget())) {
            m_tabs->setFocus();
        }
        // `asStep` reads the Measure tab, even of a lab that is not on show.
        if (isVisible() || currentPage() == Page::Measure) {
            showCurrentTab();
        }
        refresh();
    });

    auto* models = new ModelPicker(m_session);
    connect(models, &ModelPicker::openRequested, this, &LabPanel::askForFile);
    QPushButton* settings = makeButton(tr("Settings"), "moreSettings", "quiet");
    connect(settings, &QPushButton::clicked, this,
            [this] { (new SettingsDialog(m_session, tabOf(currentPage())->use(), this))->open(); });
    auto* menu = new LabMenu(m_session, [this] { return tabOf(currentPage()); }, m_banner, this);
    connect(menu, &LabMenu::openRequested, this, &LabPanel::askForFile);
    QPushButton* more = makeButton(tr("More…"), "more", "quiet");
    more->setMenu(menu);
    QSizePolicy keepsRoom = m_measureButton->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_measureButton->setSizePolicy(keepsRoom);
    m_measureButton->setToolTip(tr("Run real kernels at this model's shapes, on this machine"));
    connect(m_measureButton, &QPushButton::clicked, this, &LabPanel::measure);
    m_present->hide();
    m_present->setToolTip(tr("Show this tab to a room (F5)"));
    connect(m_present, &QPushButton::clicked, this, &LabPanel::presentRequested);
    connect(m_reset, &QPushButton::clicked, &m_session, &app::LabSession::reset);
    connect(&m_session, &app::LabSession::changed, this, &LabPanel::refresh);

    QBoxLayout* choices =
        row({{models, 5}, {new GpuPicker(m_session, gpus), 4}, settings, nullptr, m_reset, more}, 0.35);
    setLayout(row({makeFrame(
        "card", column({row({m_tabs, nullptr, m_measureButton, m_present}), choices, m_banner, {m_pages, 1}}), 1.1)}));
    refresh();
    gpus.find();
}

void LabPanel::offerToPresent()
{
    m_present->show();
}

LabTab* LabPanel::makeTab(Page page)
{
    switch (page) {
    case Page::Memory:
        return new MemoryTab(m_session, m_banner);
    case Page::Speed:
        return new SpeedTab(m_session, m_banner);
    case Page::Blocks: {
        auto* blocks = new BlocksTab(m_session, m_banner);
        connect(blocks, &BlocksTab::openRequested, this, &LabPanel::askForFile);
        return blocks;
    }
    case Page::Training:
        return new TrainingTab(m_session, m_banner);
    default:
        m_measure = new MeasureTab(m_session, *m_gpus, m_banner);
        connect(m_measure, &MeasureTab::openRequested, this, &LabPanel::askForFile);
        return m_measure;
    }
}

LabTab* LabPanel::tabOf(Page page)
{
    LabTab*& tab = m_made[page];
    if (tab == nullptr) {
        tab = makeTab(page);
        m_pages->addWidget(tab);
        orderTabsByLayout(*this);
    }
    return tab;
}

MeasureTab* LabPanel::measureTab()
{
    tabOf(Page::Measure);
    return m_measure;
}

LabPanel::Page LabPanel::currentPage() const
{
    return static_cast<Page>(m_tabs->currentIndex());
}

void LabPanel::goTo(Page page)
{
    m_tabs->setCurrentIndex(static_cast<int>(page));
}

void LabPanel::showCurrentTab()
{
    m_pages->setCurrentWidget(tabOf(currentPage()));
}

void LabPanel::showEvent(QShowEvent* event)
{
    showCurrentTab();
    QWidget::showEvent(event);
}

void LabPanel::showFocus()
{
    using enum Page;
    const auto& situation = m_session.situation();
    goTo(std::array{Memory, Speed, Speed, Speed, Blocks, Training}.at(
        situation ? static_cast<std::size_t>(situation->focus) : 0));
}

void LabPanel::openSituation(const app::Situation& situation)
{
    m_banner->hide();
    if (m_measure != nullptr) {
        m_measure->clear();
    }
    m_session.openSituation(situation);
    showFocus();
}

void LabPanel::tryOut(const sim::Scenario& scenario, const QString& name)
{
    m_banner->hide();
    m_session.tryOut(scenario, name);
    if (currentPage() == Page::Measure ||
        tabOf(currentPage())->use() != m_session.situation().value_or(app::Situation()).use()) {
        showFocus();
    }
}

void LabPanel::measure()
{
    const auto& situation = m_session.situation();
    const auto suited = situation ? app::experimentFor(*situation, m_session.scenario()) : std::nullopt;
    goTo(Page::Measure);
    measureTab()->start(suited.value_or(sim::Experiment::WeightPrecision));
}

void LabPanel::openFile(const QString& path)
{
    m_reading->cancel();
    unsetCursor();
    m_banner->attempt([&] {
        if (!app::isWorkloadFile(path) && app::isReportFile(path)) {
            measureTab()->showReport(app::loadReport(path), tr("From %1").arg(QFileInfo(path).fileName()));
            goTo(Page::Measure);
        } else if (QFileInfo(path).size() > kMostBytesReadAtOnce) {
            readInBackground(path);
        } else {
            takeFile(path, app::readLabFile(path));
        }
    });
}

void LabPanel::readInBackground(const QString& path)
{
    setCursor(Qt::BusyCursor);
    const auto change = std::make_shared<app::ScenarioChange>();
    m_reading->start([path, change](const app::Progress&) { *change = app::readLabFile(path); },
                     [this, path, change] {
                         unsetCursor();
                         m_banner->attempt([&] { takeFile(path, *change); });
                     });
}

void LabPanel::takeFile(const QString& path, const app::ScenarioChange& change)
{
    m_session.apply(change);
    if (app::isWorkloadFile(path)) {
        goTo(Page::Blocks);
    } else if (currentPage() == Page::Measure) {
        showFocus();
    }
}

app::Step LabPanel::asStep(const app::Library& library) const
{
    const sim::Scenario& scenario = m_session.scenario();
    if (currentPage() == Page::Measure) {
        const auto& report = m_measure->report();
        return report ? app::measureStep(library, *report)
                      : app::measureStep(library, m_measure->experiment(), scenario);
    }
    using enum app::Focus;
    const app::Focus focus = std::array{Memory, Latency, Serving, Training}.at(m_tabs->currentIndex());
    const sim::Scenario* before = m_session.before();
    return before != nullptr ? app::labStep(library, {*before, focus}, scenario)
                             : app::labStep(library, {scenario, focus}, {});
}

void LabPanel::askForFile()
{
    askToOpen(this, tr("Open a model's config.json, a scenario, a workload or a result"),
              tr("Files that Headroom reads (*.json *.toml *.csv *.tsv);;All files (*)"),
              [this](const QString& path) { openFile(path); });
}

void LabPanel::refresh()
{
    const auto& situation = m_session.situation();
    m_reset->setToolTip(situation ? tr("Back to the question's situation") : tr("Back to the defaults"));
    m_reset->setEnabled(
        !sim::differences(situation ? situation->scenario : sim::Scenario(), m_session.scenario()).empty());
    m_measureButton->setVisible(currentPage() != Page::Measure);
}

} // namespace ui
