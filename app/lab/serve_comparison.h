#pragma once

#include "sim/explain/verdict.h"
#include "sim/serve/server.h"

#include <QObject>

#include <array>
#include <thread>

namespace app {

/// Reserved against paged allocation on the same traffic, in that order. Two small servers move a step at a time, for
/// the maps; meanwhile a thread runs all the requests through the scenario's whole pool.
class ServeComparison : public QObject {
    Q_OBJECT

public:
    /// Throws InputError if the scenario cannot serve its traffic. Deleting it stops the thread.
    explicit ServeComparison(const sim::Scenario& scenario);

    /// The scenario's allocator if that reserves, and otherwise the one that reserves the maximum.
    [[nodiscard]] static sim::Allocator reservingAllocator(const sim::Scenario& scenario);

    /// Moves the server that is behind by a step, and the other up to the same time.
    void step();
    [[nodiscard]] bool done() const { return m_servers[0].done() && m_servers[1].done(); }
    [[nodiscard]] const std::vector<sim::Server>& servers() const { return m_servers; }
    /// Each server's latest admission, finish or preemption, in words.
    [[nodiscard]] const std::array<std::string, 2>& news() const { return m_news; }
    /// How the small servers differ from the scenario.
    [[nodiscard]] const std::string& scale() const { return m_scale; }

    /// Of the whole run; empty until `finished`.
    [[nodiscard]] const std::optional<std::array<sim::ServeResult, 2>>& results() const { return m_results; }
    [[nodiscard]] sim::Verdict verdict() const;
    [[nodiscard]] bool running() const { return !m_results && !m_thread.get_stop_token().stop_requested(); }
    void cancel() { m_thread.request_stop(); }

signals:
    void finished();

private:
    void stepServer(std::size_t index);

    sim::Count m_requests = 0;
    std::vector<std::string> m_warnings;
    std::vector<sim::Server> m_servers;
    std::array<std::string, 2> m_news;
    std::string m_scale;
    std::optional<std::array<sim::ServeResult, 2>> m_results;
    std::jthread m_thread; ///< Last, so that it stops first.
};

} // namespace app
