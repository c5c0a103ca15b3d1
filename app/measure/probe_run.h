#pragma once

#include "sim/error.h"

#include <QProcess>
#include <QTimer>

#include <chrono>

namespace app {

enum class ProbeKind { Cpu, Cuda };

struct ProbeSetup {
    QString folder; ///< Where the probes are; empty for beside this program.
    /// A probe that reports no progress for this long has hung.
    std::chrono::milliseconds patience = std::chrono::seconds(60);
};

struct ProbeResult {
    sim::ExitStatus status = sim::ExitFailed;
    QString message; ///< For the user, unless the status is `ExitDone`.
    QByteArray output;
};

/// One run of a probe, in a process of its own. Deleting it stops the probe.
class ProbeRun : public QObject {
    Q_OBJECT

public:
    /// Signals follow once the event loop runs.
    ProbeRun(const ProbeSetup& setup, ProbeKind kind, const QStringList& arguments, QObject* parent);
    ~ProbeRun() override;
    Q_DISABLE_COPY_MOVE(ProbeRun)

signals:
    void progressed(double share);
    /// Exactly once, whether the probe is missing, fails, crashes, hangs or succeeds.
    void finished(const app::ProbeResult& result);

private:
    void readProgress();
    void onExit(int code, QProcess::ExitStatus how);
    void finish(const ProbeResult& result);
    void abandon();

    QString m_name;
    QProcess* m_process; ///< Outlives this object until the system has reaped it, so that nothing waits for it.
    QTimer m_watchdog;
    QByteArray m_message;
};

} // namespace app
