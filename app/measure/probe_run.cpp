#include "app/measure/probe_run.h"

#include "app/program_folder.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace app {
namespace {

constexpr qsizetype kLongestMessage = 2000;

} // namespace

ProbeRun::ProbeRun(const ProbeSetup& setup, ProbeKind kind, const QStringList& arguments, QObject* parent)
    : QObject(parent),
      m_name(kind == ProbeKind::Cuda ? "headroom-probe-cuda" : "headroom-probe-cpu"),
      m_process(new QProcess(QCoreApplication::instance()))
{
    const QString folder = setup.folder.isEmpty() ? programFolder() : setup.folder;
    const QString program = QStandardPaths::findExecutable(m_name, {folder});
    m_process->setReadChannel(QProcess::StandardError);
    connect(m_process, &QProcess::readyRead, this, &ProbeRun::readProgress);
    connect(m_process, &QProcess::finished, this, &ProbeRun::onExit);
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish({.message = tr("%1 could not be started (%2). If this computer blocks programs, ask for it to be "
                                  "allowed. Everything but measuring works without it.")
                                   .arg(m_name, m_process->errorString())});
        }
    });
    m_watchdog.setInterval(setup.patience);
    connect(&m_watchdog, &QTimer::timeout, this, [this] {
        finish({.message = tr("%1 made no progress for %2 seconds, so it was stopped.")
                               .arg(m_name)
                               .arg(m_watchdog.interval() / 1000.0)});
    });
    QTimer::singleShot(0, this, [=, this] {
        if (!program.isEmpty()) {
            m_watchdog.start();
            m_process->start(program, arguments);
        } else if (kind == ProbeKind::Cuda) {
            finish(
                {sim::ExitNoGpu, tr("This copy of Headroom has no CUDA probe; building one needs the CUDA Toolkit.")});
        } else {
            finish({.message = tr("%1 is missing from %2. Build or install Headroom again.")
                                   .arg(m_name, QDir::toNativeSeparators(folder))});
        }
    });
}

ProbeRun::~ProbeRun()
{
    abandon();
}

void ProbeRun::readProgress()
{
    while (m_process->canReadLine()) {
        const QByteArray line = m_process->readLine();
        if (const QByteArrayView mark("progress "); line.startsWith(mark)) {
            m_watchdog.start();
            emit progressed(line.sliced(mark.size()).trimmed().toDouble());
        } else {
            m_message = (m_message + line).left(kLongestMessage);
        }
    }
}

void ProbeRun::onExit(int code, QProcess::ExitStatus how)
{
    readProgress();
    const QString message = QString::fromUtf8(m_message + m_process->read(kLongestMessage)).trimmed();
    if (how == QProcess::CrashExit) {
        finish({.message = tr("%1 crashed, or the system stopped it for lack of memory.").arg(m_name)});
    } else if (code == sim::ExitDone) {
        finish({.status = sim::ExitDone, .output = m_process->readAllStandardOutput()});
    } else {
        const bool known = code == sim::ExitBadInput || code == sim::ExitNoGpu;
        finish({known ? static_cast<sim::ExitStatus>(code) : sim::ExitFailed,
                message.isEmpty() ? tr("%1 stopped with status %2.").arg(m_name).arg(code) : message});
    }
}

void ProbeRun::finish(const ProbeResult& result)
{
    abandon();
    emit finished(result);
}

void ProbeRun::abandon()
{
    m_watchdog.stop();
    if (QProcess* process = std::exchange(m_process, nullptr)) {
        process->disconnect(this);
        if (process->state() == QProcess::NotRunning) {
            process->deleteLater();
        } else {
            connect(process, &QProcess::finished, process, &QObject::deleteLater);
            process->kill();
        }
    }
}

} // namespace app
