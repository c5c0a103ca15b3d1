#pragma once

#include "app/measure/probe_run.h"
#include "sim/measure/local_gpu.h"

namespace app {

/// This machine's GPUs, which the CUDA probe is asked for once.
class LocalGpus : public QObject {
    Q_OBJECT

public:
    explicit LocalGpus(ProbeSetup setup, QObject* parent = nullptr) : QObject(parent), m_setup(std::move(setup)) {}

    /// Starts looking, unless it already has.
    void find();

    [[nodiscard]] const ProbeSetup& setup() const { return m_setup; }
    [[nodiscard]] const std::vector<sim::LocalGpu>& list() const { return m_list; }
    /// After `found`, the reason why the list is empty.
    [[nodiscard]] const QString& whyNone() const { return m_whyNone; }

signals:
    void found();

private:
    ProbeSetup m_setup;
    bool m_started = false;
    std::vector<sim::LocalGpu> m_list;
    QString m_whyNone;
};

} // namespace app
