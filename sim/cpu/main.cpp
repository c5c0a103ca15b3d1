#include "sim/cpu/cpu_device.h"
#include "sim/probe/probe_main.h"

int main(int argc, char** argv)
{
    const auto open = [](const sim::Request& request) { return sim::cpu::openCpu(request.threads); };
    return sim::probeMain({.name = "headroom-probe-cpu", .open = open}, argc, argv);
}
