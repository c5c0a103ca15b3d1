#include "cuda/cuda_device.h"
#include "sim/probe/probe_main.h"

int main(int argc, char** argv)
{
    const auto open = [](const sim::Request& request) { return std::make_unique<cuda::CudaDevice>(request.gpuIndex); };
    return sim::probeMain({.name = "headroom-probe-cuda", .open = open, .listGpus = cuda::listGpus}, argc, argv);
}
