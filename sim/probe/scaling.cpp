#include "sim/probe/scaling.h"

#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace sim {
namespace {

/// Slots are 32-bit, and a token has an entry in the list of appends.
constexpr Count kMostTokens = 1 << 26;
/// Queries, outputs and their FP64 references, for each element of a query.
constexpr Bytes kBytesPerQueryElement = 40;

bool fits(const Request& request, Bytes room)
{
    return std::ranges::all_of(request.cases(), [=](Case each) {
        if (each.kernel == KernelKind::Gemv) {
            each.cols = roundUp(each.cols, kGroupSize);
            return predictedBytes(each) <= room;
        }
        const Bytes queries = kBytesPerQueryElement * real(each.batch * each.heads * each.headSize);
        return std::max(predictedBytes(each), queries) <= room &&
               each.batch * std::max(each.seq, each.block) <= kMostTokens;
    });
}

/// Takes a quarter off the rows; for attention, off the batch and then the length. False if nothing is left.
bool shrink(Request& request)
{
    const auto reduce = [](Count& value, Count least) {
        const Count before = value;
        value = std::min(value, std::max(least, value * 3 / 4 / least * least));
        return value < before;
    };
    if (request.shape.kernel == KernelKind::Gemv) {
        return reduce(request.shape.rows, 16);
    }
    // Mixed lengths need a few sequences to be mixed.
    constexpr Count kFewSequences = 4;
    Count& batch = *std::ranges::max_element(request.batches);
    return reduce(batch, kFewSequences) || reduce(request.shape.seq, 16);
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
        if (!shrink(request)) {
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
    mention(asked.shape.rows, request.shape.rows, "rows");
    mention(std::ranges::max(asked.batches), std::ranges::max(request.batches), "sequences");
    mention(asked.shape.seq, request.shape.seq, "tokens");
    return fmt::format("Scaled down {}, to {}.", listed(cuts, "and"),
                       capped ? "finish in seconds" : "stay within half of the free memory");
}

} // namespace sim
