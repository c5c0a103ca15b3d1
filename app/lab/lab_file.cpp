#include "app/lab/lab_file.h"

#include "app/lab/scenario_file.h"
#include "app/lab/settings.h"
#include "app/lab/workload_file.h"
#include "sim/field_makers.h"

#include <algorithm>

namespace app {

bool isWorkloadFile(const QString& path)
{
    return path.endsWith(".csv", Qt::CaseInsensitive) || path.endsWith(".tsv", Qt::CaseInsensitive);
}

ScenarioChange readLabFile(const QString& path)
{
    if (path.endsWith(".toml", Qt::CaseInsensitive)) {
        return [saved = loadScenario(path)](sim::Scenario& scenario) { scenario = saved; };
    }
    if (isWorkloadFile(path)) {
        return [workload = loadWorkload(path)](sim::Scenario& scenario) {
            scenario.workload = workload;
            fitToWorkload(scenario);
        };
    }
    return [model = loadModel(path)](sim::Scenario& scenario) { scenario.setModel(model); };
}

void fitToWorkload(sim::Scenario& scenario)
{
    if (const auto& rows = scenario.workload.list) {
        scenario.requests = std::min<sim::Count>(std::ssize(*rows), sim::kMostRequests);
        const sim::Count longest = std::ranges::max(*rows, {}, &sim::RequestLengths::total).total();
        sim::field(sim::FieldId::Seq).set(scenario, std::to_string(std::max(scenario.seq, longest)));
    }
}

} // namespace app
