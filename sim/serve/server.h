#pragma once

#include "sim/serve/pool.h"
#include "sim/serve/traffic.h"

#include <limits>
#include <stop_token>

namespace sim {

/// The owner of slots that hold the shared prefix.
constexpr Count kSharedPrefix = -1;

/// A block or a reservation. Its first `filled` slots hold tokens.
struct SlotRun {
    Count start = 0;
    Count length = 0;
    Count owner = 0; ///< A request's id, or `kSharedPrefix`.
    Count filled = 0;
};

/// What one step did. The lists hold the ids of requests.
struct StepEvents {
    Count arrived = 0; ///< How many; theirs are the highest ids so far.
    std::vector<Count> admitted;
    std::vector<Count> finished;
    std::vector<Count> preempted;
};

/// The pool and the queue between two steps.
struct PoolSnapshot {
    Count poolSlots = 0;
    std::vector<SlotRun> runs; ///< In order of position. The slots between them are free.
    Count running = 0;
    Count waiting = 0; ///< Preempted requests included.
    Count finished = 0;
    Count preempted = 0;    ///< Preemptions so far.
    double usefulShare = 0; ///< Slots that hold tokens now ÷ all slots.
};

/// The figures of a run so far.
struct ServeResult {
    Count completed = 0;
    Count preemptions = 0;
    Count steps = 0;
    double seconds = 0;
    double tokensPerSecond = 0; ///< Output, over the whole run.
    bool backlogged = false;    ///< Some step left a request waiting.
    // Means over steps. Under a full queue, they leave out the steps after it has emptied.
    double usefulShare = 0;
    double meanBatch = 0;
    // Means over requests, from their arrival.
    double firstTokenSeconds = 0;
    double latencySeconds = 0;

    bool operator==(const ServeResult&) const = default;
};

/// A serving engine's scheduler and KV pool. Its memory grows with the running batch, not with the traffic.
class Server {
public:
    /// Throws InputError if some request of the traffic could never run; nothing throws after that.
    explicit Server(ServeSetup setup);

    [[nodiscard]] bool done() const { return m_completed == m_setup.requests; }

    /// Adds a token to each running request, admits those that fit, and retires those that end.
    /// An idle engine first waits for the next arrival. Does nothing once `done`.
    void step();

    /// Steps until `done`, or until stopped. It passes in one go over steps that only add tokens.
    void run(const std::stop_token& stop = {});

    [[nodiscard]] const StepEvents& events() const { return m_events; }
    [[nodiscard]] PoolSnapshot snapshot() const;
    [[nodiscard]] ServeResult result() const;

private:
    static constexpr Count kNever = std::numeric_limits<Count>::max();

    /// A running request. Its length follows from the step number, so that adding a token touches nothing.
    struct Sequence {
        Count growthStep = 0; ///< The first step whose token has no slot yet.
        Count lastStep = 0;
        Count sharedTokens = 0;
        ServedRequest request;
        std::vector<Extent> held; ///< Without the shared prefix.

        [[nodiscard]] Count lengthAt(Count step) const { return request.lengths.total() - (lastStep - step); }
    };

    struct Sums {
        double steps = 0;
        double filledSlots = 0;
        double batch = 0;
    };

    [[nodiscard]] Count waiting() const { return m_arrived - m_completed - std::ssize(m_running); }
    [[nodiscard]] Count slotsToStart(const RequestLengths& lengths, Count generated) const;
    void checkEveryRequestFits() const;

    void receive();
    void grow();
    void preemptNewest();
    Count admit();
    std::optional<Count> start(const ServedRequest& request);
    void retire();
    void release(const Sequence& sequence, Count length);
    void account(Count steps, Microseconds each);
    void skipQuietSteps();
    Microseconds stepTime(Count decoding, Count promptTokens);

    ServeSetup m_setup;
    Traffic m_traffic;
    Arrivals m_arrivals;
    Pool m_pool;
    std::vector<Sequence> m_running;    ///< Oldest first.
    std::vector<ServedRequest> m_queue; ///< The front of the queue, last first. The rest is still in `m_traffic`.
    std::vector<Extent> m_prefix;
    std::vector<Count> m_prefixUsers;        ///< For each block of `m_prefix`.
    std::vector<Microseconds> m_decodeTimes; ///< By batch; 0 until first needed.
    StepEvents m_events;

    Count m_step = 0;
    Count m_nextGrowth = kNever; ///< No later than any sequence's `growthStep`.
    Count m_nextFinish = kNever; ///< No later than any sequence's `lastStep`.
    Microseconds m_now = 0;
    Count m_filled = 0;
    Count m_arrived = 0;
    Count m_started = 0;
    Count m_completed = 0;
    Count m_preemptions = 0;
    Sums m_all;
    Sums m_backlogged; ///< Over the steps that left a request waiting.
    Microseconds m_firstTokenTimes = 0;
    Microseconds m_latencies = 0;
};

/// The whole run; empty if it was stopped. Throws InputError as `Server` does.
std::optional<ServeResult> serve(const ServeSetup& setup, const std::stop_token& stop = {});

} // namespace sim
