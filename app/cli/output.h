#pragma once

#include "sim/error.h"

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace app::cli {

/// A command's result, for programs and for people.
struct Output {
    nlohmann::ordered_json json;
    std::string text;
    sim::ExitStatus status = sim::ExitDone;
};

/// A command that could not be done, for a reason other than bad input.
class Failure : public std::runtime_error {
public:
    Failure(sim::ExitStatus status, const std::string& message) : std::runtime_error(message), m_status(status) {}

    [[nodiscard]] sim::ExitStatus status() const { return m_status; }

private:
    sim::ExitStatus m_status;
};

using Rows = std::vector<std::vector<std::string>>;

/// Aligned columns: the first `textColumns` to the left, and the rest to the right.
std::string table(const Rows& rows, std::size_t textColumns = 1);

} // namespace app::cli
