#include "app/cli/commands.h"
#include "app/files.h"
#include "app/measure/local_gpus.h"
#include "app/measure/measurer.h"
#include "app/measure/result_file.h"
#include "sim/measure/finding.h"
#include "sim/text.h"

#include <QEventLoop>
#include <fmt/format.h>

namespace app::cli {
namespace {

sim::Report waitForReport(const sim::Request& request, std::optional<ProbeKind> probe)
{
    QEventLoop loop;
    Measurer measurer({});
    sim::Report report;
    std::optional<MeasureFailure> failure;
    QObject::connect(&measurer, &Measurer::measured, [&](const sim::Report& result) {
        report = result;
        loop.quit();
    });
    QObject::connect(&measurer, &Measurer::failed, [&](const MeasureFailure& result) {
        failure = result;
        loop.quit();
    });
    measurer.start(request, probe);
    loop.exec();
    if (failure) {
        throw Failure(failure->status,
                      failure->message.toStdString() + (failure->onGpu ? " --device cpu measures on the CPU." : ""));
    }
    return report;
}

std::vector<sim::LocalGpu> waitForGpus()
{
    QEventLoop loop;
    LocalGpus gpus({});
    QObject::connect(&gpus, &LocalGpus::found, &loop, &QEventLoop::quit);
    gpus.find();
    loop.exec();
    if (gpus.list().empty()) {
        throw Failure(sim::ExitNoGpu, gpus.whyNone().toStdString());
    }
    return gpus.list();
}

Output present(const sim::Report& report, const std::string& save)
{
    Rows rows{{"", "Footprint", "Predicted", "Time", "GB/s", "Ceiling", "Share", "Rounding error"}};
    for (const sim::Measurement& each : report.results) {
        rows.push_back({sim::caseLabel(report, each.measured), sim::formatBytes(each.footprint),
                        sim::formatBytes(each.predicted), sim::formatSeconds(each.seconds),
                        sim::formatRounded(each.bandwidth() / 1e9), sim::formatRounded(each.ceiling / 1e9),
                        sim::formatPercent(each.shareOfCeiling()), sim::formatPercent(each.quantizationError)});
    }
    Output output{sim::toJson(report),
                  fmt::format("Measured on {}: {}\n{}\n\n{}", report.device,
                              sim::describeShape(report.results.back().measured), sim::finding(report), table(rows))};
    output.json["finding"] = sim::finding(report);
    if (report.results.size() == 1) {
        output.json.update(sim::toJson(report.results.front()));
    }
    for (const std::string& note : report.notes) {
        output.text += (&note == report.notes.data() ? "\n" : "") + note + '\n';
    }
    if (!save.empty()) {
        saveReport(toQt(save), report);
    }
    return output;
}

} // namespace

Output measureCommand(sim::Plan plan, const MeasureFlags& flags)
{
    sim::Request& request = plan.request;
    for (const auto& [dimension, size] : flags.sizes) {
        request.shape.*dimension->member = size;
    }
    request.threads = flags.threads;
    request.gpuIndex = flags.gpuIndex;
    sim::checkCovered(request);
    std::optional<ProbeKind> probe;
    if (!flags.device.empty()) {
        probe = flags.device == "cuda" ? ProbeKind::Cuda : ProbeKind::Cpu;
    }
    Output output = present(waitForReport(request, probe), flags.save);
    if (flags.sizes.empty()) {
        output.text.insert(0, plan.summary + ".\n");
    }
    return output;
}

Output showResultCommand(const std::string& path, const std::string& save)
{
    return present(loadReport(toQt(path)), save);
}

Output listGpusCommand()
{
    const std::vector<sim::LocalGpu> gpus = waitForGpus();
    Rows rows;
    for (const sim::LocalGpu& gpu : gpus) {
        rows.push_back({std::to_string(gpu.index), gpu.name, sim::formatBytes(gpu.memory),
                        sim::formatNumber(gpu.bandwidth / 1e9) + " GB/s"});
    }
    return {sim::toJson(gpus), table(rows, 2)};
}

sim::Gpu thisMachine()
{
    return sim::simulatedGpu(waitForGpus().front());
}

} // namespace app::cli
