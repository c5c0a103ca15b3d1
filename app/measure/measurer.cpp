#include "app/measure/measurer.h"

#include "app/files.h"

#include <ranges>

namespace app {

void Measurer::start(const sim::Request& request, std::optional<ProbeKind> probe)
{
    cancel();
    m_request = request;
    m_mayFallBack = !probe;
    m_whyCpu.clear();
    run(probe.value_or(ProbeKind::Cuda));
}

void Measurer::cancel()
{
    if (m_run) {
        m_run->disconnect(this);
        m_run->deleteLater();
        m_run.clear();
    }
}

void Measurer::run(ProbeKind kind)
{
    auto arguments = sim::probeArguments(m_request) | std::views::transform(toQt) | std::ranges::to<QStringList>();
    m_run = new ProbeRun(m_setup, kind, arguments << "--progress", this);
    connect(m_run, &ProbeRun::progressed, this, &Measurer::progressed);
    connect(m_run, &ProbeRun::finished, this, [this, kind](const ProbeResult& result) { onFinished(kind, result); });
}

void Measurer::onFinished(ProbeKind kind, const ProbeResult& result)
{
    cancel();
    const bool onGpu = kind == ProbeKind::Cuda;
    if (onGpu && result.status == sim::ExitNoGpu && m_mayFallBack) {
        m_whyCpu = result.message;
        run(ProbeKind::Cpu);
        return;
    }
    if (result.status != sim::ExitDone) {
        emit failed({result.status, result.message, onGpu && result.status != sim::ExitBadInput});
        return;
    }
    sim::Report report;
    try {
        report = sim::parseReport(result.output.toStdString());
    } catch (const sim::InputError& error) {
        emit failed({sim::ExitFailed, tr("The probe's result cannot be read: %1.").arg(error.what()), onGpu});
        return;
    }
    if (!m_whyCpu.isEmpty()) {
        report.notes.insert(report.notes.begin(), tr("This ran on the CPU. %1").arg(m_whyCpu).toStdString());
    }
    emit measured(report);
}

} // namespace app
