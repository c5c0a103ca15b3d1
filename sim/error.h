#pragma once

#include <stdexcept>

namespace sim {

/// Input that cannot be used. The message is for the user: it names the cause and what is allowed.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The exit statuses of `headroom-cli` and the probes.
enum ExitStatus { ExitDone = 0, ExitFailed = 1, ExitBadInput = 2, ExitNoGpu = 3 };

} // namespace sim
