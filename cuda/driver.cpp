#include "cuda/driver.h"

#include "sim/probe/device.h"

#include <fmt/format.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#define HEADROOM_TEXT(name) #name

namespace cuda {
namespace {

class Library {
public:
    Library()
    {
        if (m_handle == nullptr) {
            throw sim::NoGpuError("No NVIDIA driver is installed.");
        }
    }

    template <typename Function>
    void find(Function& function, const char* name) const
    {
#ifdef _WIN32
        function = reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(m_handle, name)));
#else
        function = reinterpret_cast<Function>(dlsym(m_handle, name));
#endif
        if (function == nullptr) {
            throw sim::NoGpuError(fmt::format("The NVIDIA driver is too old: it lacks {}. Update it.", name));
        }
    }

private:
#ifdef _WIN32
    HMODULE m_handle = LoadLibraryExW(L"nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
#else
    void* m_handle = dlopen("libcuda.so.1", RTLD_NOW);
#endif
};

/// Returns the driver's version.
int start(const Library& library)
{
    decltype(&cuInit) init = nullptr;
    decltype(&cuDriverGetVersion) getVersion = nullptr;
    library.find(init, "cuInit");
    library.find(getVersion, "cuDriverGetVersion");

    const CUresult started = init(0);
    if (started == CUDA_ERROR_NO_DEVICE) {
        throw sim::NoGpuError("The NVIDIA driver finds no GPU.");
    }
    if (started != CUDA_SUCCESS) {
        throw sim::NoGpuError(fmt::format("The NVIDIA driver did not start (CUDA error {}). After an update, it may "
                                          "need a restart.",
                                          static_cast<int>(started)));
    }
    int version = 0;
    getVersion(&version);
    if (version / 1000 < CUDA_VERSION / 1000) {
        throw sim::NoGpuError(fmt::format("The NVIDIA driver is too old: it supports CUDA {}.{}, and the kernels need "
                                          "CUDA {}. Update it.",
                                          version / 1000, version % 1000 / 10, CUDA_VERSION / 1000));
    }
    return version;
}

Driver load()
{
    const Library library;
    Driver functions{.version = start(library)};
#define HEADROOM_FIND(name) library.find(functions.name, HEADROOM_TEXT(name));
    HEADROOM_DRIVER_FUNCTIONS(HEADROOM_FIND)
#undef HEADROOM_FIND
    return functions;
}

} // namespace

const Driver& driver()
{
    static const Driver functions = load();
    return functions;
}

void check(CUresult result)
{
    switch (result) {
    case CUDA_SUCCESS:
        return;
    case CUDA_ERROR_OUT_OF_MEMORY:
        throw std::runtime_error("The GPU's memory is full. Close other programs that use it, and try again.");
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
        throw sim::NoGpuError("The NVIDIA driver cannot build the kernels for this GPU. Update it.");
    default:
        const char* text = nullptr;
        driver().cuGetErrorString(result, &text);
        throw std::runtime_error(fmt::format("The GPU reported an error: {} (CUDA error {}).",
                                             text != nullptr ? text : "unknown", static_cast<int>(result)));
    }
}

} // namespace cuda
