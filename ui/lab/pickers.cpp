#include "ui/lab/pickers.h"

#include "app/files.h"
#include "sim/custom_gpu.h"
#include "sim/model/custom.h"
#include "ui/lab/form_dialog.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>

#include <algorithm>

namespace ui {
namespace {

using app::toQt;

/// The model list's first items, which a long list would otherwise hide below its models.
enum ModelItem { OpenConfig, EnterModel, Separator, FirstModel };

/// Selects `chosen` in a list whose items from `first` on are `entries`. One that is not there yet goes to their top.
template <typename Entry>
void select(QComboBox& list, int first, std::vector<Entry>& entries, const Entry& chosen)
{
    auto found = std::ranges::find(entries, chosen);
    if (found == entries.end()) {
        found = entries.insert(entries.begin(), chosen);
        list.insertItem(first, toQt(chosen.name));
    }
    list.setCurrentIndex(first + static_cast<int>(found - entries.begin()));
}

} // namespace

void fitToPanel(QComboBox* list, const char* name, const QString& spokenName)
{
    list->setObjectName(name);
    list->setAccessibleName(spokenName);
    list->setToolTip(spokenName);
    list->setFocusPolicy(Qt::TabFocus);
    list->setMaxVisibleItems(24);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(7);
    list->view()->setMinimumWidth(em(18));
}

ModelPicker::ModelPicker(app::LabSession& session) : m_session(&session), m_models(sim::models())
{
    fitToPanel(this, "modelPicker", tr("Model"));
    addItems({tr("Open a config.json…"), tr("Enter a custom model…")});
    insertSeparator(Separator);
    for (const sim::Model& model : m_models) {
        addItem(toQt(model.name));
    }
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index >= FirstModel) {
            m_session->setModel(m_models[index - FirstModel]);
            return;
        }
        refresh();
        if (index == OpenConfig) {
            emit openRequested();
            return;
        }
        const auto use = [this](const sim::FormValues& values) {
            m_session->setModel(sim::customModel(values));
            m_lastForm = values;
        };
        (new FormDialog(tr("A custom model"), sim::kCustomModelFields, m_lastForm, use, window()))->open();
    });
    connect(&session, &app::LabSession::changed, this, &ModelPicker::refresh);
    refresh();
}

void ModelPicker::refresh()
{
    select(*this, FirstModel, m_models, m_session->scenario().model);
}

GpuPicker::GpuPicker(app::LabSession& session, const app::LocalGpus& local) : m_session(&session), m_gpus(sim::gpus())
{
    fitToPanel(this, "gpuPicker", tr("GPU"));
    for (const sim::Gpu& gpu : m_gpus) {
        addItem(toQt(gpu.name));
    }
    addItem(tr("Enter a custom GPU…"));
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(m_gpus)) {
            m_session->setGpu(m_gpus[index]);
            return;
        }
        refresh();
        sim::FormValues start = sim::formValues(m_session->scenario().gpu);
        start.erase("name");
        start["memory_gib"] = QString::number(m_session->scenario().gpu.memory / sim::kGib, 'f', 2).toStdString();
        const auto use = [this](const sim::FormValues& values) { m_session->setGpu(sim::customGpu(values)); };
        (new FormDialog(tr("A custom GPU"), sim::kCustomGpuFields, start, use, window()))->open();
    });
    connect(&session, &app::LabSession::changed, this, &GpuPicker::refresh);
    connect(&local, &app::LocalGpus::found, this, [this, &local] { addLocal(local); });
    addLocal(local);
}

void GpuPicker::addLocal(const app::LocalGpus& local)
{
    int index = 0;
    for (const sim::LocalGpu& each : local.list()) {
        // A simulation needs a bandwidth, which the driver of a GPU with shared memory may not give.
        const sim::Gpu gpu = sim::simulatedGpu(each);
        if (gpu.bandwidth > 0 && gpu.fp16Flops > 0 && !std::ranges::contains(m_gpus, gpu)) {
            m_gpus.insert(m_gpus.begin() + index, gpu);
            insertItem(index++, tr("This machine: %1").arg(toQt(gpu.name)));
        }
    }
    refresh();
}

void GpuPicker::refresh()
{
    select(*this, 0, m_gpus, m_session->scenario().gpu);
}

} // namespace ui
