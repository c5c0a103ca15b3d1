#include "sim/serve/server.h"

#include "sim/error.h"
#include "sim/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sim {
namespace {

Pool emptyPool(const ServeSetup& setup)
{
    return setup.allocator == Allocator::Paged ? Pool(BlockPool(setup.poolSlots, setup.block))
                                               : Pool(BuddyPool(setup.poolSlots));
}

Count powerOfTwoAbove(Count value)
{
    return static_cast<Count>(std::bit_ceil(static_cast<std::uint64_t>(value)));
}

double mean(double sum, double count)
{
    return count > 0 ? sum / count : 0;
}

} // namespace

Server::Server(ServeSetup setup)
    : m_setup(std::move(setup)),
      m_traffic(m_setup),
      m_arrivals(m_setup),
      m_pool(emptyPool(m_setup)),
      m_decodeTimes(m_setup.mostRunning + 1)
{
    checkEveryRequestFits();
}

Count Server::slotsToStart(const RequestLengths& lengths, Count generated) const
{
    const Count state = m_setup.stateSlots;
    switch (m_setup.allocator) {
    case Allocator::ReserveMax:
        return state + m_setup.longest;
    case Allocator::ReservePow2:
        return state + std::min(m_setup.longest, lengths.input + powerOfTwoAbove(lengths.output));
    case Allocator::ReserveExact:
        return state + lengths.total();
    default:
        return state + lengths.input + generated + 1;
    }
}

void Server::checkEveryRequestFits() const
{
    if (m_pool.has(m_setup.stateSlots + m_setup.longest)) {
        return;
    }
    Traffic traffic = m_traffic;
    for (Count id = 0; id < m_setup.requests; ++id) {
        const RequestLengths lengths = traffic.next().lengths;
        const Count slots = slotsToStart(lengths, lengths.output - 1);
        if (!m_pool.has(slots)) {
            const bool paged = m_setup.allocator == Allocator::Paged;
            throw InputError(fmt::format(
                "Request {} can never run: for its {} tokens it takes {} slots, and the whole KV pool has {}. It "
                "needs a larger pool or a shorter sequence length (seq).",
                formatCount(id + 1), formatCount(lengths.total()),
                formatCount(paged ? roundUp(slots, m_setup.block) : powerOfTwoAbove(slots)),
                formatCount(m_setup.poolSlots)));
        }
    }
}

void Server::step()
{
    if (done()) {
        return;
    }
    m_events.admitted.clear();
    m_events.finished.clear();
    m_events.preempted.clear();
    ++m_step;
    receive();
    grow();

    const Count decoding = std::ssize(m_running);
    const Count startedBefore = m_started;
    const Count promptTokens = m_setup.batching == Batching::Continuous || decoding == 0 ? admit() : 0;
    account(1, stepTime(decoding, promptTokens));
    // Those that run for the first time are the newest.
    std::for_each(m_running.end() - (m_started - startedBefore), m_running.end(),
                  [&](const Sequence& sequence) { m_firstTokenTimes += m_now - sequence.request.arrival; });
    retire();
}

void Server::run(const std::stop_token& stop)
{
    while (!done() && !stop.stop_requested()) {
        step();
        skipQuietSteps();
    }
}

void Server::receive()
{
    if (m_arrived == m_completed) {
        m_now = std::max(m_now, m_arrivals.upcoming());
    }
    const Count before = m_arrived;
    for (; m_arrived < m_setup.requests && m_arrivals.upcoming() <= m_now; ++m_arrived) {
        m_arrivals.advance();
    }
    m_events.arrived = m_arrived - before;
}

/// Finds a slot for each running request's next token, oldest first.
void Server::grow()
{
    if (m_step >= m_nextGrowth) {
        Count next = kNever;
        for (std::size_t index = 0; index < m_running.size();) {
            Sequence& sequence = m_running[index];
            if (sequence.growthStep == m_step) {
                if (!m_pool.take(1, sequence.held)) {
                    preemptNewest();
                    continue;
                }
                sequence.growthStep += m_setup.block;
            }
            next = std::min(next, sequence.growthStep);
            ++index;
        }
        m_nextGrowth = next;
    }
    m_filled += std::ssize(m_running);
}

/// The request keeps its output so far, and will prefill that with its prompt.
void Server::preemptNewest()
{
    const Sequence& sequence = m_running.back();
    const Count length = sequence.lengthAt(m_step - 1);
    release(sequence, length);
    m_queue.emplace_back(sequence.request).generated = length - sequence.request.lengths.input;
    m_events.preempted.push_back(sequence.request.id);
    ++m_preemptions;
    m_running.pop_back();
}

/// Starts requests in order while the first fits, and returns the tokens to prefill.
Count Server::admit()
{
    Count promptTokens = 0;
    while (waiting() > 0 && std::ssize(m_running) < m_setup.mostRunning) {
        if (m_queue.empty()) {
            m_queue.push_back(m_traffic.next());
        }
        const std::optional<Count> tokens = start(m_queue.back());
        if (!tokens) {
            break;
        }
        promptTokens += *tokens;
        m_queue.pop_back();
    }
    return promptTokens;
}

/// The tokens that the request must prefill; empty if it does not fit.
std::optional<Count> Server::start(const ServedRequest& request)
{
    const RequestLengths& lengths = request.lengths;
    const bool shares = m_setup.allocator == Allocator::Paged && m_setup.stateSlots == 0;
    const Count sharedBlocks = shares ? std::min(m_setup.sharedPrefix, lengths.input) / m_setup.block : 0;
    const Count shared = sharedBlocks * m_setup.block;
    const Count cached = std::min(shared, std::ssize(m_prefix) * m_setup.block);
    const Count slots = slotsToStart(lengths, request.generated);
    if (!m_pool.has(slots - cached)) {
        return std::nullopt;
    }
    if (shared > cached) {
        m_pool.take(shared - cached, m_prefix);
        m_prefixUsers.resize(m_prefix.size());
    }
    std::for_each_n(m_prefixUsers.begin(), sharedBlocks, [](Count& users) { ++users; });

    Sequence& sequence = m_running.emplace_back(Sequence{
        .lastStep = m_step + lengths.output - request.generated - 1, .sharedTokens = shared, .request = request});
    m_pool.take(slots - shared, sequence.held);
    const Count length = sequence.lengthAt(m_step);
    const Count capacity = shared + std::ssize(sequence.held) * sequence.held.front().length;
    sequence.growthStep = m_step + capacity - m_setup.stateSlots - length + 1;

    m_nextGrowth = std::min(m_nextGrowth, sequence.growthStep);
    m_nextFinish = std::min(m_nextFinish, sequence.lastStep);
    m_filled += m_setup.stateSlots + length - cached;
    m_started += request.generated == 0 ? 1 : 0;
    m_events.admitted.push_back(request.id);
    // Even a prompt that is all cached runs its last token, to get the first of the output.
    return std::max<Count>(1, length - 1 - cached);
}

void Server::retire()
{
    if (m_step < m_nextFinish) {
        return;
    }
    Count next = kNever;
    for (const Sequence& sequence : m_running) {
        if (sequence.lastStep == m_step) {
            release(sequence, sequence.request.lengths.total());
            m_latencies += m_now - sequence.request.arrival;
            m_events.finished.push_back(sequence.request.id);
        } else {
            next = std::min(next, sequence.lastStep);
        }
    }
    m_nextFinish = next;
    m_completed += std::ssize(m_events.finished);
    std::erase_if(m_running, [&](const Sequence& sequence) { return sequence.lastStep == m_step; });
}

void Server::release(const Sequence& sequence, Count length)
{
    m_pool.release(sequence.held);
    m_filled -= m_setup.stateSlots + length - sequence.sharedTokens;
    std::for_each_n(m_prefixUsers.begin(), sequence.sharedTokens / m_setup.block, [](Count& users) { --users; });
    while (!m_prefix.empty() && m_prefixUsers.back() == 0) {
        m_pool.release({m_prefix.back()});
        m_filled -= m_setup.block;
        m_prefix.pop_back();
        m_prefixUsers.pop_back();
    }
}

/// Adds the last `steps` steps, all of the present batch, to the clock and the means.
void Server::account(Count steps, Microseconds each)
{
    const double count = real(steps);
    const double batch = real(std::ssize(m_running));
    const auto addTo = [&](Sums& sums) {
        sums.steps += count;
        sums.filledSlots += count * real(m_filled) - batch * count * (count - 1) / 2;
        sums.batch += count * batch;
    };
    addTo(m_all);
    if (waiting() > 0) {
        addTo(m_backlogged);
    }
    m_now += count * each;
}

/// Until a request ends, needs a block or arrives at an empty queue, each step is like the last.
void Server::skipQuietSteps()
{
    Count steps = std::min(m_nextGrowth, m_nextFinish) - m_step - 1;
    if (steps <= 0 || !m_events.finished.empty()) {
        return;
    }
    const Count batch = std::ssize(m_running);
    const Microseconds each = stepTime(batch, 0);
    if (waiting() == 0 && m_arrived < m_setup.requests) {
        steps = static_cast<Count>(std::clamp(std::ceil((m_arrivals.upcoming() - m_now) / each), 0.0, real(steps)));
    }
    m_step += steps;
    m_filled += steps * batch;
    account(steps, each);
}

Microseconds Server::stepTime(Count decoding, Count promptTokens)
{
    const auto compute = [&] { return std::max(1.0, std::round(m_setup.stepSeconds(decoding, promptTokens) * 1e6)); };
    if (promptTokens > 0) {
        return compute();
    }
    Microseconds& known = m_decodeTimes[decoding];
    if (known == 0) {
        known = compute();
    }
    return known;
}

PoolSnapshot Server::snapshot() const
{
    std::vector<SlotRun> runs;
    runs.reserve(m_prefix.size() + m_running.size());
    for (const Extent& extent : m_prefix) {
        runs.push_back({extent.start, extent.length, kSharedPrefix, extent.length});
    }
    for (const Sequence& sequence : m_running) {
        Count tokens = m_setup.stateSlots + sequence.lengthAt(m_step) - sequence.sharedTokens;
        for (const Extent& extent : sequence.held) {
            runs.push_back({extent.start, extent.length, sequence.request.id, std::min(tokens, extent.length)});
            tokens -= runs.back().filled;
        }
    }
    std::ranges::sort(runs, {}, &SlotRun::start);
    return {.poolSlots = m_setup.poolSlots,
            .runs = std::move(runs),
            .running = std::ssize(m_running),
            .waiting = waiting(),
            .finished = m_completed,
            .preempted = m_preemptions,
            .usefulShare = mean(real(m_filled), real(m_setup.poolSlots))};
}

ServeResult Server::result() const
{
    const Sums& sums = !m_setup.rate && m_backlogged.steps > 0 ? m_backlogged : m_all;
    const double seconds = m_now / 1e6;
    return {.completed = m_completed,
            .preemptions = m_preemptions,
            .steps = m_step,
            .seconds = seconds,
            .tokensPerSecond = mean(m_all.batch, seconds),
            .backlogged = m_backlogged.steps > 0,
            .usefulShare = mean(sums.filledSlots, sums.steps * real(m_setup.poolSlots)),
            .meanBatch = mean(sums.batch, sums.steps),
            .firstTokenSeconds = mean(m_firstTokenTimes / 1e6, real(m_started)),
            .latencySeconds = mean(m_latencies / 1e6, real(m_completed))};
}

std::optional<ServeResult> serve(const ServeSetup& setup, const std::stop_token& stop)
{
    Server server(setup);
    server.run(stop);
    return server.done() ? std::optional(server.result()) : std::nullopt;
}

} // namespace sim
