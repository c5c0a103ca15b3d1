#include "tests/support/kernel_cases.h"

#include "sim/probe/run.h"

#include <fmt/format.h>

#include <array>
#include <random>

namespace testing {

using sim::Count;
using enum sim::Precision;

std::vector<sim::Case> gemvCases()
{
    // One weight; part tiles and part groups; an odd count of tiles; more groups than warps.
    constexpr std::array<std::array<Count, 2>, 5> kShapes{{{1, 1}, {17, 200}, {80, 128}, {135, 385}, {16, 2300}}};
    std::vector<sim::Case> cases;
    for (const sim::Precision precision : {Fp16, Int8, Int4}) {
        for (Count batch = 1; batch <= sim::kMostGemvBatch; ++batch) {
            for (std::size_t shape = 0; shape < kShapes.size(); ++shape) {
                if (batch == 1 || batch == 9 || batch % kShapes.size() == shape) {
                    cases.push_back(
                        {.precision = precision, .batch = batch, .rows = kShapes[shape][0], .cols = kShapes[shape][1]});
                }
            }
        }
    }
    return cases;
}

std::vector<sim::Case> attentionCases()
{
    constexpr std::array<Count, 8> kBlocks{sim::kNoPaging, 8, 16, 24, 32, 64, 128, 256};
    constexpr std::array<Count, 7> kLengths{1, 7, 16, 17, 65, 100, 131};
    constexpr std::array<Count, 10> kGroups{1, 2, 3, 4, 5, 6, 7, 8, 12, 17};
    std::mt19937 random(7);
    std::vector<sim::Case> cases;
    for (const sim::Precision precision : {Fp16, Fp8, Int8}) {
        for (Count headSize = 64; headSize <= 256; headSize += 16) {
            const Count kvHeads = 1 + static_cast<Count>(random() % 2);
            cases.push_back({.kernel = &sim::kPagedKv,
                             .precision = precision,
                             .batch = 1 + static_cast<Count>(random() % 3),
                             .heads = kvHeads * kGroups[cases.size() % kGroups.size()],
                             .kvHeads = kvHeads,
                             .headSize = headSize,
                             .seq = kLengths[cases.size() % kLengths.size()],
                             .lengths = random() % 2 == 0 ? sim::Lengths::Full : sim::Lengths::Mixed,
                             .block = kBlocks[cases.size() % kBlocks.size()]});
        }
        // Long enough to be cut into splits.
        cases.push_back({.kernel = &sim::kPagedKv,
                         .precision = precision,
                         .heads = 2,
                         .kvHeads = 1,
                         .headSize = 64,
                         .seq = 2501,
                         .block = 16});
    }
    return cases;
}

std::string describe(const sim::Case& each)
{
    const std::string paging = each.block == sim::kNoPaging ? "contiguous" : fmt::format("block {}", each.block);
    return fmt::format("{} {}, {}", info(each.precision).name, describeShape(each),
                       each.kernel == &sim::kGemv ? fmt::format("batch {}", each.batch) : paging);
}

double checkCase(sim::Device& device, const sim::Case& each)
{
    return withProblem(each, device.describe().isGpu, [&](const auto& problem) {
        return checkedError(*device.load(&problem, 2), each, problem.expected);
    });
}

} // namespace testing
