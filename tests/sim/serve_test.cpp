#include "sim/memory.h"
#include "sim/serve/server.h"
#include "sim/speed.h"
#include "tests/support/checks.h"

#include <map>

using sim::Allocator;
using sim::Count;

namespace {

/// A step takes a second, so that times count steps.
sim::ServeSetup smallSetup(Allocator allocator, Count poolSlots, std::vector<sim::RequestLengths> requests)
{
    const Count count = std::ssize(requests);
    return {.poolSlots = poolSlots,
            .longest = 16,
            .block = 4,
            .allocator = allocator,
            .workload = sim::Workload::fromList("list", std::move(requests)),
            .requests = count,
            .stepSeconds = [](Count, Count) { return 1.0; }};
}

sim::ServeSetup randomSetup(std::mt19937& random)
{
    const auto upTo = [&](Count most) { return static_cast<Count>(random() % most) + 1; };
    const Count longest = 1 + upTo(100);
    return {.poolSlots = 128 + upTo(500),
            .longest = longest,
            .block = upTo(20),
            .mostRunning = upTo(40),
            .stateSlots = upTo(4) == 1 ? upTo(15) : 0,
            .allocator = upTo(2) == 1 ? Allocator::Paged : static_cast<Allocator>(random() % 3),
            .batching = upTo(4) == 1 ? sim::Batching::Static : sim::Batching::Continuous,
            .sharedPrefix = upTo(2) == 1 ? 0 : upTo(40),
            .workload = sim::Workload::alpaca(),
            .requests = upTo(60),
            .rate = upTo(2) == 1 ? std::nullopt : std::optional(sim::real(upTo(100)) / 4),
            .seed = upTo(1000),
            .stepSeconds = [](Count decoding, Count prompt) { return 0.01 + 1e-4 * sim::real(decoding + prompt); }};
}

sim::ServeResult served(const sim::ServeSetup& setup)
{
    return sim::serve(setup).value_or(sim::ServeResult());
}

/// Follows a run from its events alone, and checks each snapshot against what they imply.
class Ledger {
public:
    explicit Ledger(const sim::ServeSetup& setup) : m_setup(setup)
    {
        sim::Traffic traffic(setup);
        std::generate_n(std::back_inserter(m_lengths), setup.requests, [&] { return traffic.next().lengths; });
        m_generated.resize(m_lengths.size());
    }

    void follow(const sim::StepEvents& events, const sim::PoolSnapshot& now)
    {
        m_arrived += events.arrived;
        for (const Count id : events.preempted) {
            QCOMPARE(id, *m_running.rbegin());
            m_running.erase(id);
        }
        QVERIFY(m_setup.batching == sim::Batching::Continuous || m_running.empty() || events.admitted.empty());
        for (const Count id : events.admitted) {
            QVERIFY(id < m_arrived && m_running.insert(id).second);
        }
        QVERIFY(!m_running.empty() && std::ssize(m_running) <= m_setup.mostRunning);
        for (const Count id : m_running) {
            QVERIFY(++m_generated[id] <= m_lengths[id].output);
        }
        for (const Count id : events.finished) {
            QCOMPARE(m_generated[id], m_lengths[id].output);
            QVERIFY(m_running.erase(id) == 1);
        }
        QCOMPARE(now.running, std::ssize(m_running));
        QVERIFY(now.waiting >= 0);
        QCOMPARE(now.running + now.waiting + now.finished, m_arrived);
    }

    void checkSlots(const sim::PoolSnapshot& now) const
    {
        std::map<Count, Count> tokens;
        Count end = 0;
        Count filled = 0;
        for (const sim::SlotRun& run : now.runs) {
            QVERIFY(run.start >= end && run.filled >= 1 && run.filled <= run.length);
            end = run.start + run.length;
            tokens[run.owner] += run.filled;
            filled += run.filled;
        }
        QVERIFY(end <= now.poolSlots);
        QCOMPARE(now.usefulShare, sim::real(filled) / sim::real(now.poolSlots));

        std::map<Count, Count> expected;
        for (const Count id : m_running) {
            Count shared = m_setup.allocator == Allocator::Paged && m_setup.stateSlots == 0
                               ? std::min(m_setup.sharedPrefix, m_lengths[id].input)
                               : 0;
            shared -= shared % m_setup.block;
            expected[id] = m_setup.stateSlots + m_lengths[id].input + m_generated[id] - shared;
            if (shared > 0) {
                expected[sim::kSharedPrefix] = std::max(expected[sim::kSharedPrefix], shared);
            }
        }
        QVERIFY(tokens == expected);
    }

private:
    sim::ServeSetup m_setup;
    std::vector<sim::RequestLengths> m_lengths;
    std::vector<Count> m_generated;
    std::set<Count> m_running;
    Count m_arrived = 0;
};

} // namespace

class ServeTest : public QObject {
    Q_OBJECT

private slots:
    // Kwon et al., Figures 2 and 13.
    void reproducesThePagedAttentionPaper_data()
    {
        QTest::addColumn<QString>("allocator");
        QTest::addColumn<double>("share");
        QTest::addColumn<double>("batch");
        QTest::newRow("Orca max") << "reserve-max" << 0.204 << 7.00;
        QTest::newRow("Orca pow2") << "reserve-pow2" << 0.268 << 9.81;
        QTest::newRow("Orca oracle") << "reserve-exact" << 0.382 << 13.62;
        QTest::newRow("vLLM") << "paged" << 0.963 << 30.42;
    }

    void reproducesThePagedAttentionPaper()
    {
        QFETCH(QString, allocator);
        QFETCH(double, share);
        QFETCH(double, batch);
        for (int seed = 1; seed <= 3; ++seed) {
            const sim::ServeSetup setup = sim::serveSetup(testing::scenarioWith(
                QString("model=OPT-13B gpu=a100-40gb engine=vllm memory_fraction=1 limit_gib=37.3 seq=2048 "
                        "requests=20000 allocator=%1 seed=%2")
                    .arg(allocator)
                    .arg(seed)));
            VERIFY_NEAR(sim::real(setup.poolSlots), 15'728, 0.005);
            const sim::ServeResult result = served(setup);
            VERIFY_NEAR(result.usefulShare, share, 0.03 / share);
            VERIFY_NEAR(result.meanBatch, batch, 0.15);
        }
    }

    void reservesWhatEachPolicySays()
    {
        const auto slotsTaken = [](Allocator allocator) {
            sim::ServeSetup setup = smallSetup(allocator, 256, {{10, 20}});
            setup.longest = 100;
            sim::Server server(setup);
            server.step();
            const sim::SlotRun last = server.snapshot().runs.back();
            return last.start + last.length;
        };
        QCOMPARE(slotsTaken(Allocator::ReserveMax), 128);  // 100, rounded up
        QCOMPARE(slotsTaken(Allocator::ReservePow2), 64);  // 10 + 32, rounded up
        QCOMPARE(slotsTaken(Allocator::ReserveExact), 32); // 30, rounded up
        QCOMPARE(slotsTaken(Allocator::Paged), 12);        // 11 tokens in blocks of 4
    }

    void buddiesJoinAgain()
    {
        const sim::ServeResult result = served(smallSetup(Allocator::ReserveExact, 16, {{1, 1}, {1, 3}, {8, 8}}));
        QCOMPARE(result.steps, 3 + 8);
    }

    void preemptsTheNewestAndRecomputesIt()
    {
        // Three blocks. In step 2 both requests need a second one; the first ends in step 4.
        sim::ServeSetup setup = smallSetup(Allocator::Paged, 12, {{3, 4}, {3, 4}});
        std::vector<Count> prefills;
        setup.stepSeconds = [&](Count, Count promptTokens) {
            if (promptTokens > 0) {
                prefills.push_back(promptTokens);
            }
            return 1.0;
        };
        const sim::ServeResult result = served(setup);
        QCOMPARE(result.preemptions, 1);
        QCOMPARE(result.steps, 7);
        QCOMPARE(prefills, (std::vector<Count>{6, 4}));
        QCOMPARE(result.tokensPerSecond, 8.0 / 7);
        QCOMPARE(result.firstTokenSeconds, 1.0);
        QCOMPARE(result.latencySeconds, (4.0 + 7) / 2);
        QCOMPARE(result.usefulShare, (5.0 + 6 + 7) / 3 / 12); // Steps 2 to 4 leave a request waiting.
    }

    void aStaticBatchWaitsForItsLongestRequest()
    {
        sim::ServeSetup setup = smallSetup(Allocator::ReserveMax, 32, {{1, 10}, {1, 2}, {1, 8}});
        QCOMPARE(served(setup).steps, 10);
        setup.batching = sim::Batching::Static;
        QCOMPARE(served(setup).steps, 18);
    }

    void aSharedPrefixIsStoredOnce()
    {
        sim::ServeSetup setup = smallSetup(Allocator::Paged, 24, {{9, 3}, {9, 3}, {9, 3}, {9, 3}});
        QCOMPARE(served(setup).meanBatch, 2.0); // 3 blocks each
        setup.sharedPrefix = 9;
        QCOMPARE(served(setup).meanBatch, 4.0); // 2 blocks shared, and 1 each
    }

    void arrivalsArePoisson()
    {
        sim::Arrivals arrivals({.rate = 4});
        constexpr int kDraws = 100'000;
        int longGaps = 0;
        for (int turn = 0; turn < kDraws; ++turn) {
            const double before = arrivals.upcoming();
            arrivals.advance();
            longGaps += arrivals.upcoming() - before > 250'000 ? 1 : 0;
        }
        VERIFY_NEAR(arrivals.upcoming() / 1e6, kDraws / 4.0, 0.01);
        VERIFY_NEAR(longGaps, kDraws * std::exp(-1), 0.02);
    }

    void drawnLengthsHaveThePapersMeans()
    {
        sim::Traffic traffic({.longest = 1 << 20});
        sim::RequestLengths sum{0, 0};
        for (int turn = 0; turn < 100'000; ++turn) {
            const auto [input, output] = traffic.next().lengths;
            sum = {sum.input + input, sum.output + output};
        }
        VERIFY_NEAR(sim::real(sum.input), 161e5, 0.015);
        VERIFY_NEAR(sim::real(sum.output), 338e5, 0.015);
    }

    void equalRequestsRunAsFastAsTheSpeedModelSays()
    {
        sim::Scenario scenario = testing::scenarioWith("input=512 output=128 batch=16 requests=16 load=static");
        scenario.workload = sim::Workload::fromList("equal", {{512, 128}});
        VERIFY_NEAR(served(sim::serveSetup(scenario)).tokensPerSecond, sim::speed(scenario).tokensPerSecond, 0.05);
    }

    void aHybridsStateTakesItsShareOfThePool()
    {
        sim::Scenario scenario = testing::scenarioWith("model=Nemotron-3-Nano-30B-A3B seq=256 requests=5000");
        scenario.workload = sim::Workload::fromList("equal", {{250, 6}});
        VERIFY_NEAR(served(sim::serveSetup(scenario)).meanBatch, sim::budget(scenario).maxBatch, 0.01);
    }

    void everyStepKeepsTheBooks()
    {
        std::mt19937 random(1);
        Count preemptions = 0;
        for (int turn = 0; turn < 300 && !QTest::currentTestFailed(); ++turn) {
            const sim::ServeSetup setup = randomSetup(random);
            sim::Server server(setup);
            Ledger ledger(setup);
            while (!server.done() && !QTest::currentTestFailed()) {
                server.step();
                const sim::PoolSnapshot now = server.snapshot();
                ledger.follow(server.events(), now);
                ledger.checkSlots(now);
            }
            QCOMPARE(server.snapshot().finished, setup.requests);
            QVERIFY(server.snapshot().runs.empty());
            QVERIFY2(server.result() == served(setup), "Passing over quiet steps must change nothing");
            preemptions += server.result().preemptions;
        }
        QVERIFY(preemptions > 100);
    }

    void refusesTrafficThatCanNeverRun()
    {
        const auto refusal = [](const sim::ServeSetup& setup) { return testing::refusal([&] { sim::serve(setup); }); };
        VERIFY_CONTAINS(refusal(smallSetup(Allocator::Paged, 14, {{1, 1}, {6, 7}})),
                        "Request 2 can never run: for its 13 tokens it takes 16 slots, and the whole KV pool has 14");
        VERIFY_CONTAINS(refusal(smallSetup(Allocator::ReserveMax, 15, {{1, 1}})), "Request 1 can never run");
        VERIFY_CONTAINS(refusal(smallSetup(Allocator::ReserveExact, 15, {{4, 5}})), "takes 16 slots");
        VERIFY_CONTAINS(refusal(smallSetup(Allocator::Paged, 99, {{1, 1}, {10, 7}})), "Raise it to at least 17");
        QCOMPARE(refusal(smallSetup(Allocator::Paged, 4, {{2, 2}})), "");
        VERIFY_CONTAINS(testing::refusal([] { sim::serveSetup(testing::scenarioWith("model=Llama-2-70B")); }),
                        "no KV pool");
        VERIFY_CONTAINS(testing::refusal([] { sim::serveSetup(testing::scenarioWith("seq=1")); }), "at least 2");
        QCOMPARE(served(sim::serveSetup(testing::scenarioWith("seq=2"))).completed, 1000);
    }

    void stopsWhenAsked()
    {
        std::stop_source source;
        sim::ServeSetup setup = smallSetup(Allocator::ReserveMax, 16, {{1, 1}});
        setup.requests = 1000;
        int steps = 0;
        setup.stepSeconds = [&](Count, Count) {
            if (++steps == 5) {
                source.request_stop();
            }
            return 1.0;
        };
        QVERIFY(!sim::serve(setup, source.get_token()));
        QCOMPARE(steps, 5);
    }
};

QTEST_APPLESS_MAIN(ServeTest)
#include "serve_test.moc"
