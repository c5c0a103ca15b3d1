#pragma once

#include "app/measure/probe_run.h"
#include "sim/measure/report.h"

#include <QPointer>

namespace app {

struct MeasureFailure {
    sim::ExitStatus status = sim::ExitFailed;
    QString message;
    bool onGpu = false; ///< So the CPU is worth offering.
};

/// Runs a request through a probe without blocking.
class Measurer : public QObject {
    Q_OBJECT

public:
    explicit Measurer(ProbeSetup setup, QObject* parent = nullptr) : QObject(parent), m_setup(std::move(setup)) {}

    /// With no `probe` named, it takes the GPU if there is a usable one. Otherwise it takes the CPU, and the report's
    /// first note says why.
    void start(const sim::Request& request, std::optional<ProbeKind> probe = {});
    /// Stops at once. No signal follows.
    void cancel();
    [[nodiscard]] bool running() const { return !m_run.isNull(); }

signals:
    void progressed(double share);
    void measured(const sim::Report& report);
    void failed(const app::MeasureFailure& failure);

private:
    void run(ProbeKind kind);
    void onFinished(ProbeKind kind, const ProbeResult& result);

    ProbeSetup m_setup;
    sim::Request m_request;
    bool m_mayFallBack = false;
    QString m_whyCpu;
    QPointer<ProbeRun> m_run;
};

} // namespace app
