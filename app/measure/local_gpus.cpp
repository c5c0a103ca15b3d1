#include "app/measure/local_gpus.h"

namespace app {

void LocalGpus::find()
{
    if (std::exchange(m_started, true)) {
        return;
    }
    auto* run = new ProbeRun(m_setup, ProbeKind::Cuda, {"gpus"}, this);
    connect(run, &ProbeRun::finished, this, [this](const ProbeResult& result) {
        m_whyNone = result.message;
        try {
            if (result.status == sim::ExitDone) {
                m_list = sim::parseLocalGpus(result.output.toStdString());
                m_whyNone = m_list.empty() ? tr("The NVIDIA driver finds no GPU.") : QString();
            }
        } catch (const sim::InputError& error) {
            m_whyNone = tr("The probe's list of GPUs cannot be read: %1.").arg(error.what());
        }
        emit found();
    });
}

} // namespace app
