#include "app/study/selection.h"
#include "tests/support/learners.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <functional>

using testing::answer;
using testing::day;
using testing::library;

namespace {

struct Habits {
    double learning = 0;   ///< The most skill that study can add, in logits.
    double forgetting = 0; ///< The most of that gain that a day can take away.
    bool choosy = false;   ///< Sticks to easy questions and to favourite domains.
};

/// Knows an answer with a probability that is logistic in skill less difficulty, and otherwise guesses among four.
/// It shares no formula with the filter.
class SimulatedLearner {
public:
    SimulatedLearner(const Habits& habits, std::uint32_t seed)
        : m_random(seed),
          m_choosy(habits.choosy),
          m_ceiling(habits.learning * uniform()),
          m_decay(habits.forgetting * uniform())
    {
        const double ability = 3 * uniform() - 1.7;
        for (const app::Domain& domain : app::kDomains) {
            m_skill.at(app::indexOf(domain)) = ability + 2.4 * (uniform() - 0.5);
            m_taste.at(app::indexOf(domain)) =
                domain.weight * (m_choosy ? std::exp(m_skill.at(app::indexOf(domain))) : 1);
        }
    }

    /// Answers 40 to 400 new questions, over days with breaks between them.
    void study(app::ReadinessFilter& filter)
    {
        const int perDay = 10 + static_cast<int>(30 * uniform());
        for (int left = 40 + static_cast<int>(360 * uniform()); left > 0; --left) {
            const std::size_t domain = pickDomain();
            const double draw = uniform() + (m_choosy ? 0.5 : 0);
            const int ease = (draw > 0.8 ? 1 : 0) - (draw < 0.2 ? 1 : 0);
            filter.add(app::kDomains.at(domain), ease, uniform() < chance(domain, ease), day(m_day));
            m_gain.at(domain) += (m_ceiling - m_gain.at(domain)) * 0.004 / app::kDomains.at(domain).weight;
            if (left % perDay == 1) {
                const int away = uniform() < 0.15 ? 2 + static_cast<int>(12 * uniform()) : 1;
                std::ranges::for_each(m_gain, [&](double& gain) { gain *= std::pow(1 - m_decay, away); });
                m_day += away;
            }
        }
    }

    [[nodiscard]] QDate today() const { return day(m_day); }

    [[nodiscard]] double trueScore() const
    {
        double score = 0;
        for (std::size_t domain = 0; domain < m_skill.size(); ++domain) {
            score += app::kDomains.at(domain).weight *
                     (0.2 * chance(domain, 1) + 0.6 * chance(domain, 0) + 0.2 * chance(domain, -1));
        }
        return score;
    }

private:
    double uniform() { return static_cast<double>(m_random()) / 0x1p32; }

    std::size_t pickDomain()
    {
        double left = uniform() * std::ranges::fold_left(m_taste, 0.0, std::plus());
        std::size_t domain = 0;
        for (; domain + 1 < m_taste.size() && left > m_taste.at(domain); ++domain) {
            left -= m_taste.at(domain);
        }
        return domain;
    }

    [[nodiscard]] double chance(std::size_t domain, int ease) const
    {
        return 0.25 + 0.75 / (1 + std::exp(-m_skill.at(domain) - m_gain.at(domain) - 0.6 * ease));
    }

    std::mt19937 m_random;
    bool m_choosy;
    double m_ceiling;
    double m_decay;
    app::ByDomain<double> m_skill{};
    app::ByDomain<double> m_gain{};
    app::ByDomain<double> m_taste{};
    int m_day = 0;
};

} // namespace

class ReadinessTest : public QObject {
    Q_OBJECT

private slots:
    void theIntervalHoldsTheTrueScoreFourTimesInFive_data()
    {
        QTest::addColumn<double>("learning");
        QTest::addColumn<double>("forgetting");
        QTest::addColumn<bool>("choosy");
        QTest::newRow("steady") << 0.0 << 0.0 << false;
        QTest::newRow("learning") << 2.0 << 0.0 << false;
        QTest::newRow("learning fast") << 3.5 << 0.0 << false;
        QTest::newRow("learning and forgetting") << 2.0 << 0.06 << false;
        QTest::newRow("choosy") << 2.0 << 0.06 << true;
    }

    void theIntervalHoldsTheTrueScoreFourTimesInFive()
    {
        QFETCH(double, learning);
        QFETCH(double, forgetting);
        QFETCH(bool, choosy);
        constexpr int kLearners = 2000;
        double judged = 0;
        double held = 0;
        double width = 0;
        double bias = 0;
        for (std::uint32_t seed = 0; seed < kLearners; ++seed) {
            SimulatedLearner learner({learning, forgetting, choosy}, seed);
            app::ReadinessFilter filter;
            learner.study(filter);
            if (const auto readiness = filter.readiness(learner.today())) {
                ++judged;
                held += readiness->low <= learner.trueScore() && learner.trueScore() <= readiness->high ? 1 : 0;
                width += readiness->high - readiness->low;
                bias += readiness->expected - learner.trueScore();
            }
        }
        qInfo("held %.1f%% of %.0f; mean width %.1f points, mean error %+.1f", 100 * held / judged, judged,
              100 * width / judged, 100 * bias / judged);
        QVERIFY(judged > 0.9 * kLearners && held / judged >= 0.75 && held / judged <= 0.85);
    }

    void drillingDoesNotInflateIt()
    {
        app::StudyRecord record(library());
        const app::Entries first = app::drawByDomain(record, {6, 6, 6, 6, 6, 6, 6, 6, 6, 6}, 1);
        for (std::size_t index = 0; index < first.size(); ++index) {
            record.add({{answer(first[index]->id, 0, index % 2 == 0)}});
        }
        const app::Readiness before = record.evidence().readiness(day(0)).value_or(app::Readiness());
        QVERIFY(before.low < 0.5 && before.high > 0.5);
        for (int repeat = 0; repeat < 600; ++repeat) {
            record.add({{answer(first[repeat % 60]->id, 0, true), answer("drill-kv-per-token", 0, true)}});
        }
        const app::Readiness after = record.evidence().readiness(day(0)).value_or(app::Readiness());
        QVERIFY(after.expected == before.expected && after.low == before.low);
        QVERIFY(record.evidence().readiness(day(90)).value_or(before).low < before.low);
    }

    void thinOrNarrowEvidenceIsNotEnough()
    {
        app::ReadinessFilter thin;
        app::ReadinessFilter narrow;
        for (std::size_t index = 0; index < 290; ++index) {
            narrow.add(app::kDomains.at(index % 3), 0, true, day(0));
            if (index < 29) {
                thin.add(app::kDomains.at(index % 10), 0, true, day(0));
            }
        }
        QVERIFY(!thin.readiness(day(0)) && !narrow.readiness(day(0)));
        thin.add(app::kDomains[0], 0, true, day(0));
        QVERIFY(thin.readiness(day(0)).value_or(app::Readiness()).low > 0.8);
    }

    void itIsWeightedByTheBlueprint()
    {
        // Right in the three heaviest domains and nowhere else: 17 + 14 + 13 = 44%, though only 30% of the answers.
        app::ReadinessFilter filter;
        for (std::size_t index = 0; index < 2000; ++index) {
            filter.add(app::kDomains.at(index % 10), 0, index % 10 == 3 || index % 10 == 4 || index % 10 == 6, day(0));
        }
        QVERIFY(std::abs(filter.readiness(day(0)).value_or(app::Readiness()).expected - 0.44) < 0.02);
    }
};

QTEST_GUILESS_MAIN(ReadinessTest)
#include "readiness_test.moc"
