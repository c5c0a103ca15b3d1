#pragma once

#include "app/lab/lab_session.h"
#include "app/measure/local_gpus.h"
#include "sim/form.h"

#include <QComboBox>

namespace ui {

/// The catalogue's models, and any that were opened or entered.
class ModelPicker : public QComboBox {
    Q_OBJECT

public:
    explicit ModelPicker(app::LabSession& session);

signals:
    void openRequested();

private:
    void refresh();

    app::LabSession* m_session;
    std::vector<sim::Model> m_models;
    sim::FormValues m_lastForm;
};

/// This machine's GPUs, and the catalogue's.
class GpuPicker : public QComboBox {
    Q_OBJECT

public:
    GpuPicker(app::LabSession& session, const app::LocalGpus& local);

private:
    void addLocal(const app::LocalGpus& local);
    void refresh();

    app::LabSession* m_session;
    std::vector<sim::Gpu> m_gpus;
};

/// Lets a list shrink with its panel, and show its items whole when open.
void fitToPanel(QComboBox* list, const char* name, const QString& spokenName);

} // namespace ui
