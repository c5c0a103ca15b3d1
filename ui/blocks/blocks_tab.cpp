#include "ui/blocks/blocks_tab.h"

#include "app/files.h"
#include "app/lab/chart_data.h"
#include "sim/explain/summary.h"
#include "sim/text.h"
#include "ui/blocks/pool_map.h"
#include "ui/lab/pickers.h"
#include "ui/lab/slider_grid.h"
#include "ui/lab/verdict_view.h"

namespace ui {
namespace {

using app::toQt;
using sim::FieldId;
using namespace std::chrono_literals;

constexpr int kStepsInFrame = 2;
constexpr int kSwitchedPrefix = 256;

QString count(sim::Count value)
{
    return toQt(sim::formatCount(value));
}

} // namespace

BlocksTab::BlocksTab(app::LabSession& session, Banner* banner)
    : LabTab(session, "blocksTab", sim::Use::Serving),
      m_verdict(new VerdictView),
      m_cancel(makeButton(tr("Cancel"), "cancelRun")),
      m_sides{{{new PoolMap("reservedMap"), new Label("strong"), new Label("small", {}, "reservedCounts")},
               {new PoolMap("pagedMap"), new Label("strong"), new Label("small", {}, "pagedCounts")}}},
      m_scale(new Label("small")),
      m_sliders(new SliderGrid(session, use(), {FieldId::Seq, FieldId::Block, FieldId::Rate}, banner)),
      m_play(makeButton(tr("Play"), "play")),
      m_prefix(makeButton(tr("Shared prefix"), "sharedPrefix", "chip")),
      m_static(makeButton(tr("Static batching"), "staticBatching", "chip")),
      m_allocator(new QComboBox),
      m_workload(new QComboBox)
{
    QBoxLayout* maps = row({}, 1.2);
    for (const Side& side : m_sides) {
        side.counts->reserveLines(2);
        maps->addLayout(column({side.title, {side.map, 1}, side.counts}, 0.2), 1);
    }
    m_verdict->addButton(m_cancel);
    m_picture = makeGroup(column({m_verdict, {maps, 1}, column({new PoolKey, m_scale}, 0.1)}));
    setLayout(row({makeScroller(column({{m_picture, 1}, makeControls(), m_sliders}))}));

    m_frames.setInterval(33ms);
    connect(&m_frames, &QTimer::timeout, this, [this] { advance(kStepsInFrame); });
    m_slowRun.setSingleShot(true);
    connect(&m_slowRun, &QTimer::timeout, this, &BlocksTab::showVerdict);
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_comparison->cancel();
        showVerdict();
    });
}

QLayout* BlocksTab::makeControls()
{
    QPushButton* step = makeButton(tr("Step"), "step");
    QPushButton* again = makeButton(tr("Restart"), "restart", "quiet");
    connect(m_play, &QPushButton::clicked, this, [this] {
        if (m_comparison && m_comparison->done()) {
            restart();
        }
        setPlaying(!m_frames.isActive());
    });
    connect(again, &QPushButton::clicked, this, &BlocksTab::restart);
    connect(step, &QPushButton::clicked, this, [this] {
        setPlaying(false);
        advance(1);
    });

    m_prefix->setCheckable(true);
    m_prefix->setToolTip(tr("The first %1 tokens of every prompt are the same").arg(kSwitchedPrefix));
    connect(m_prefix, &QPushButton::clicked, this,
            [this](bool on) { session().set(FieldId::SharedPrefix, QString::number(on ? kSwitchedPrefix : 0)); });
    m_static->setCheckable(true);
    m_static->setToolTip(tr("Start the next batch only when the whole of this one has ended"));
    connect(m_static, &QPushButton::clicked, this,
            [this](bool on) { session().set(FieldId::Batching, on ? "static" : "continuous"); });

    fitToPanel(m_allocator, "allocator", tr("What the left map reserves"));
    for (const std::string& stop : sim::field(FieldId::Allocator).stops) {
        m_allocator->addItem(toQt(stop));
    }
    m_allocator->removeItem(static_cast<int>(sim::Allocator::Paged));
    connect(m_allocator, &QComboBox::textActivated, this,
            [this](const QString& name) { session().set(FieldId::Allocator, name); });

    fitToPanel(m_workload, "workload", tr("The lengths of requests"));
    connect(m_workload, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(sim::field(FieldId::Workload).stops)) {
            session().set(FieldId::Workload, m_workload->itemData(index).toString());
        } else if (index == m_workload->count() - 1) {
            showControls();
            emit openRequested();
        }
    });
    return column(
        {row({m_play, step, again, nullptr, m_prefix, m_static}, 0.35), row({{m_allocator, 1}, {m_workload, 1}})});
}

void BlocksTab::showControls()
{
    const sim::Scenario& scenario = session().scenario();
    m_prefix->setChecked(scenario.sharedPrefix > 0);
    m_static->setChecked(scenario.batching == sim::Batching::Static);
    m_allocator->setCurrentIndex(static_cast<int>(app::ServeComparison::reservingAllocator(scenario)));
    m_workload->clear();
    for (const sim::Workload& each : sim::Workload::builtIn()) {
        m_workload->addItem(
            tr("Like %1: %2 in, %3 out").arg(toQt(each.name), count(each.mean.input), count(each.mean.output)),
            toQt(each.name));
    }
    if (scenario.workload.list) {
        m_workload->addItem(toQt(scenario.workload.name));
    }
    m_workload->setCurrentIndex(scenario.workload.list ? m_workload->count() - 1
                                                       : m_workload->findData(toQt(scenario.workload.name)));
    m_workload->addItem(tr("Open a CSV of lengths…"));
}

Picture BlocksTab::picture() const
{
    const sim::Scenario& scenario = session().scenario();
    return {m_comparison ? m_picture : nullptr,
            toQt(sim::engineSummary(scenario) + ", for " + sim::trafficSummary(scenario))};
}

app::Table BlocksTab::figures() const
{
    const auto results = m_comparison ? m_comparison->results() : std::nullopt;
    return results ? app::tableOf(*results) : app::Table();
}

void BlocksTab::refresh()
{
    showControls();
    m_sliders->refresh();
    if (m_simulated != session().scenario()) {
        restart();
    }
}

void BlocksTab::hideEvent(QHideEvent* /*event*/)
{
    setPlaying(false);
}

void BlocksTab::restart()
{
    const bool first = !m_simulated;
    m_simulated = session().scenario();
    m_comparison.reset();
    try {
        m_comparison = std::make_unique<app::ServeComparison>(session().scenario());
        connect(m_comparison.get(), &app::ServeComparison::finished, this, &BlocksTab::showVerdict);
        m_slowRun.start(first ? 0ms : 150ms);
    } catch (const sim::InputError& error) {
        m_verdict->showVerdict({sim::Tone::Bad, "This traffic cannot be served", error.what()});
        m_cancel->hide();
    }
    m_scale->setPlain(m_comparison ? m_comparison->scale() : std::string());
    advance(1);
}

void BlocksTab::advance(int steps)
{
    for (int step = 0; m_comparison && step < steps; ++step) {
        m_comparison->step();
    }
    if (!m_comparison || m_comparison->done()) {
        setPlaying(false);
    }
    for (std::size_t index = 0; index < m_sides.size(); ++index) {
        const Side& side = m_sides.at(index);
        side.map->setSnapshot(m_comparison ? m_comparison->servers()[index].snapshot() : sim::PoolSnapshot());
        const sim::PoolSnapshot& pool = side.map->snapshot();
        const QString title = (index == 0 ? tr("Reserved: %1 holds tokens") : tr("Paged: %1 holds tokens"))
                                  .arg(toQt(sim::formatPercent(pool.usefulShare)));
        side.title->setPlain(m_comparison ? title : QString());
        side.map->setAccessibleName(title);
        side.counts->setPlain(m_comparison ? tr("%1 running, %2 waiting, %3 finished\n%4 preempted. %5")
                                                 .arg(count(pool.running), count(pool.waiting), count(pool.finished),
                                                      count(pool.preempted), toQt(m_comparison->news().at(index)))
                                           : QString());
        side.map->setAccessibleDescription(side.counts->plain());
    }
}

void BlocksTab::setPlaying(bool playing)
{
    playing ? m_frames.start() : m_frames.stop();
    m_play->setText(playing ? tr("Pause") : tr("Play"));
}

void BlocksTab::showVerdict()
{
    if (m_comparison) {
        m_verdict->showVerdict(session().judged(m_comparison->verdict()));
        m_cancel->setVisible(m_comparison->running());
    }
}

} // namespace ui
