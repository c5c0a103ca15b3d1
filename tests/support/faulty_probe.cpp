// Stands in for a probe, and fails in the way that HEADROOM_PROBE_FAULT names.

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>

int main()
{
    const char* setting = std::getenv("HEADROOM_PROBE_FAULT");
    const std::string fault = setting != nullptr ? setting : "";
    std::cerr << "progress 0.25\n";
    if (fault == "crash") {
#ifdef _WIN32
        std::_Exit(static_cast<int>(0xC0000005)); // An access violation's status, without the dialog.
#else
        std::abort();
#endif
    }
    if (fault == "hang") {
        std::this_thread::sleep_for(std::chrono::minutes(5));
    }
    if (fault == "garbage") {
        std::cout << R"({"headroom_report": 1, "results": [)";
        return 0;
    }
    return 9;
}
