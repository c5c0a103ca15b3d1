#pragma once

#include "sim/units.h"

#include <memory>
#include <string>
#include <vector>

namespace sim {

/// In tokens; each is at least 1.
struct RequestLengths {
    Count input = 1;
    Count output = 1;

    bool operator==(const RequestLengths&) const = default;

    [[nodiscard]] Count total() const { return input + output; }
};

/// Where the lengths of requests come from: a list, or log-normal draws around two means.
struct Workload {
    std::string name;
    RequestLengths mean;
    std::shared_ptr<const std::vector<RequestLengths>> list; ///< Played in order, and again if it runs out.

    bool operator==(const Workload&) const = default;

    // The means are those of the PagedAttention paper's Figure 11.
    static Workload shareGpt() { return {"sharegpt", {161, 338}}; }
    static Workload alpaca() { return {"alpaca", {19, 58}}; }
    static std::vector<Workload> builtIn() { return {shareGpt(), alpaca()}; }

    static Workload fromList(std::string name, std::vector<RequestLengths> lengths)
    {
        return {std::move(name), {}, std::make_shared<const std::vector<RequestLengths>>(std::move(lengths))};
    }
};

} // namespace sim
