#pragma once

#include <string_view>

namespace app {

/// One of the exam's ten domains. Its objectives are numbered from 1, after the domain's own number.
struct Domain {
    std::string_view id;
    std::string_view name;
    int objectives;
};

/// The domain of an objective such as "7.2"; null if the exam has no such objective.
const Domain* domainOf(std::string_view objective);

} // namespace app
