#include "sim/probe/scaling.h"

#include "sim/measure/operation.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace sim {
namespace {

bool fits(const Request& request, Bytes room)
{
    return std::ranges::all_of(request.cases(), [=](const Case& each) { return each.kernel->fits(each, room); });
}

} // namespace

std::string scaleToFit(Request& request, Bytes room)
{
    const bool capped = request.mostMib > 0 && real(request.mostMib) * kMib < room;
    const Bytes limit = capped ? real(request.mostMib) * kMib : room;
    if (fits(request, limit)) {
        return {};
    }
    const Request asked = request;
    while (!fits(request, limit)) {
        if (!request.shape.kernel->shrink(request)) {
            throw std::runtime_error(fmt::format("There is too little free memory: {} to use. Close other programs "
                                                 "and try again.",
                                                 formatBytes(limit)));
        }
    }
    std::vector<std::string> cuts;
    const auto mention = [&](Count from, Count to, const char* what) {
        if (from != to) {
            cuts.push_back(fmt::format("from {} {} to {}", formatCount(from), what, formatCount(to)));
        }
    };
    mention(std::ranges::max(asked.batches), std::ranges::max(request.batches), "sequences");
    for (const Dimension& each : request.shape.kernel->dimensions) {
        mention(asked.shape.*each.member, request.shape.*each.member, each.unit);
    }
    return fmt::format("Scaled down {}, to {}.", listed(cuts, "and"),
                       capped ? "finish in seconds" : "stay within half of the free memory");
}

} // namespace sim
