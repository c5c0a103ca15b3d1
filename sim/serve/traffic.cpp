#include "sim/serve/traffic.h"

#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sim {
namespace {

constexpr int kMostDraws = 32;

/// Above 0 and at most 1.
double uniform(std::mt19937_64& random)
{
    return static_cast<double>((random() >> 11) + 1) * 0x1p-53;
}

/// A log-normal length with σ = 1.
Count lengthAround(Count mean, double normal)
{
    return std::max<Count>(1, std::llround(real(mean) * std::exp(normal - 0.5)));
}

void checkList(const ServeSetup& setup)
{
    const std::vector<RequestLengths>& list = *setup.workload.list;
    if (list.empty()) {
        throw InputError("The workload has no requests.");
    }
    const auto last = list.begin() + std::min<Count>(setup.requests, std::ssize(list));
    const auto longest = std::ranges::max_element(list.begin(), last, {}, &RequestLengths::total);
    if (longest != last && longest->total() > setup.longest) {
        throw InputError(fmt::format("Request {} of the workload has {} tokens, and the sequence length (seq) allows "
                                     "{}. Raise it to at least {}.",
                                     formatCount(longest - list.begin() + 1), formatCount(longest->total()),
                                     formatCount(setup.longest), formatCount(longest->total())));
    }
}

} // namespace

Arrivals::Arrivals(const ServeSetup& setup) : m_random(2 * setup.seed + 1), m_rate(setup.rate) {}

Microseconds Arrivals::upcoming() const
{
    return std::ceil(m_seconds * 1e6);
}

void Arrivals::advance()
{
    if (m_rate) {
        m_seconds -= std::log(uniform(m_random)) / *m_rate;
    }
}

Traffic::Traffic(const ServeSetup& setup)
    : m_workload(setup.workload), m_longest(setup.longest), m_random(2 * setup.seed), m_arrivals(setup)
{
    if (m_longest < 2) {
        throw InputError("The sequence length (seq) must be at least 2, for a prompt and an output.");
    }
    if (m_workload.list) {
        checkList(setup);
    }
}

ServedRequest Traffic::next()
{
    const auto& list = m_workload.list;
    const ServedRequest request{m_made, list ? (*list)[m_made % std::ssize(*list)] : draw(), m_arrivals.upcoming()};
    ++m_made;
    m_arrivals.advance();
    return request;
}

RequestLengths Traffic::draw()
{
    RequestLengths lengths;
    for (int turn = 0; turn < kMostDraws; ++turn) {
        // Box and Muller's method gives two independent normal values.
        const double radius = std::sqrt(-2 * std::log(uniform(m_random)));
        const double angle = 2 * std::numbers::pi * uniform(m_random);
        lengths = {lengthAround(m_workload.mean.input, radius * std::cos(angle)),
                   lengthAround(m_workload.mean.output, radius * std::sin(angle))};
        if (lengths.total() <= m_longest) {
            return lengths;
        }
    }
    // Under a limit that almost no draw meets, the last one shrinks to fit.
    const Count input = std::max<Count>(1, lengths.input * m_longest / lengths.total());
    return {input, m_longest - input};
}

} // namespace sim
