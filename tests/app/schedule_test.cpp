#include "app/study/plan.h"
#include "app/study/selection.h"
#include "app/study/statistics.h"
#include "tests/support/checks.h"
#include "tests/support/learners.h"

#include <QTest>
#include <QTimeZone>

using app::Filter;
using testing::answer;
using testing::day;
using testing::library;

namespace {

constexpr const char* kId = "fit-13b-on-a-shared-a100";

QDate dueAfter(const std::vector<app::Answer>& answers, int today = 0)
{
    return app::dueDay(app::StudyRecord(library(), {answers}), *library().find(kId), day(today));
}

void setGoals(app::StudyRecord& record, const app::Goals& goals)
{
    record.add({.events = {{{}, app::event::kGoals, goals.toJson()}}});
}

/// Does all that the plan asks on a day, and returns how many answers that took.
int followPlan(app::StudyRecord& record, int today, const std::function<bool(const app::Entry&)>& right)
{
    int answers = 0;
    for (app::Entries round; !(round = app::planFor(record, day(today)).round(1)).empty();) {
        for (const app::Entry* entry : round) {
            record.add({{answer(entry->id, today, right(*entry))}});
            ++answers;
        }
    }
    return answers;
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void fsrsMatchesEveryReferenceRow()
    {
        const auto rows = testing::readTable("fsrs6-vectors.csv");
        QCOMPARE(rows.size(), 521);
        QHash<QString, std::optional<app::fsrs::Memory>> memories;
        for (const auto& row : rows) {
            const auto near = [&](double value, const char* column) {
                return std::abs(value - row[column].toDouble()) <= 1e-5 * row[column].toDouble() + 1e-6;
            };
            auto& memory = memories[row["history"]];
            const int days = row["elapsed_days"].toInt();
            QVERIFY2(!memory || near(app::fsrs::retrievability(*memory, days), "retrievability_before"),
                     qPrintable(row["history"]));
            const app::fsrs::Memory next =
                app::fsrs::reviewed(memory, static_cast<app::fsrs::Rating>(row["rating"].toInt()), days);
            QVERIFY2(near(next.stability, "stability") && near(next.difficulty, "difficulty"),
                     qPrintable(row["history"]));
            QCOMPARE(app::fsrs::interval(next), row["interval_days"].toLongLong());
            memory = next;
        }
    }

    void aLuckyGuessAndARetryAreNotKnowledge()
    {
        QCOMPARE(dueAfter({answer(kId, 0, true)}), day(2));
        QCOMPARE(dueAfter({answer(kId, 0, false)}), day(1));
        QCOMPARE(dueAfter({answer(kId, 0, true, true)}), day(1));
        app::Answer retry = answer(kId, 1, true);
        retry.mode = app::Mode::Retry;
        QCOMPARE(dueAfter({answer(kId, 0, false), retry}), day(1));
    }

    void theDayTurnsAtFourWhateverSummerTimeDoes()
    {
        const QTimeZone berlin("Europe/Berlin");
        QVERIFY(berlin.isValid());
        for (const QDate date : {QDate(2027, 3, 27), QDate(2027, 10, 30)}) {
            const auto dayAt = [&](QDate on, QTime time) { return app::Moment::of(QDateTime(on, time, berlin)).day(); };
            QCOMPARE(dayAt(date, {12, 0}), date);
            QCOMPARE(dayAt(date.addDays(1), {3, 59}), date);
            QCOMPARE(dayAt(date.addDays(1), {4, 0}), date.addDays(1));
        }
    }

    void aWrongClockHidesNoReview()
    {
        QCOMPARE(dueAfter({answer(kId, 3000, true)}, 5), day(5));
        QVERIFY(dueAfter({answer(kId, 10, true), answer(kId, 2, true)}, 2) < day(10));
    }

    void reviewsLandBeforeTheExam()
    {
        app::StudyRecord record(library());
        setGoals(record, {day(40), 90});
        QVERIFY(app::planFor(record, day(0)).bankFits);
        for (int today = 0; today < 40; ++today) {
            QVERIFY(followPlan(record, today, [](const app::Entry&) { return true; }) <= 60);
        }
        // With no date, a third review would come 46 days after the second.
        for (const app::Entry* entry : app::matching(record, {}, day(40))) {
            const app::Card& card = record.card(*entry);
            QVERIFY2(card.lastDay >= day(33) && card.answers <= 4, entry->id.c_str());
        }
    }

    void aShortPlanGoesByWeightAndWeakness()
    {
        app::StudyRecord record(library());
        setGoals(record, {day(10), 30});
        QVERIFY(!app::planFor(record, day(0)).bankFits);
        for (int today = 0; today < 10; ++today) {
            QCOMPARE(
                followPlan(record, today, [](const app::Entry& entry) { return entry.domain->id != "fine-tuning"; }),
                20);
        }
        const auto met = [&](const char* objective) { return record.evidence().answersIn(*app::domainOf(objective)); };
        // Domains 2 and 5 each weigh 13%, 4 weighs 17% and 10 weighs 5%.
        QVERIFY(met("5.1") > 2 * met("2.1"));
        QVERIFY(met("4.1") > met("10.1"));
        QCOMPARE(record.evidence().weakest(), app::domainOf("5.1"));
        QCOMPARE(app::reviewsByDay(record, day(10), 3).front().size(),
                 app::matching(record, {.status = Filter::Status::Due}, day(10)).size());
    }

    void filtersNarrowTheBank()
    {
        app::StudyRecord record(library(), {{answer(kId, 0, false), answer("shrink-the-kv-cache", 0, true)}});
        record.add({.events = {{{}, app::event::kRelease, {}},
                               {{}, app::event::kFlag, {{"question", "shrink-the-kv-cache"}, {"on", true}}}}});
        const auto ids = [&](const Filter& filter) {
            QStringList found;
            for (const app::Entry* entry : app::matching(record, filter, day(1))) {
                found << entry->id.c_str();
            }
            return found;
        };
        QCOMPARE(ids({.status = Filter::Status::Missed}), QStringList{kId});
        QCOMPARE(ids({.status = Filter::Status::Due}), QStringList{kId});
        QCOMPARE(ids({.status = Filter::Status::Flagged}), QStringList{"shrink-the-kv-cache"});
        QCOMPARE(ids({.status = Filter::Status::Unseen}).size(), ids({}).size() - 2);
        QCOMPARE(ids({.domain = app::domainOf("10.1")}).size(), testing::builtInQuestions("10."));
        QCOMPARE(ids({.objective = "10.2"}).size(), testing::builtInQuestions("10.2"));
        QCOMPARE(ids({}).size() - ids({.kind = Filter::Kind::Drills}).size(), testing::builtInQuestions());
        QVERIFY(ids({.difficulty = "hard", .kind = Filter::Kind::WithLab}).contains("bandwidth-bound-long-queue"));
        QCOMPARE(ids({.words = "  cpu  THREADS llama-2-13b profiler"}), QStringList{"bandwidth-bound-single-stream"});
    }

    void theDiagnosticCoversEveryDomain()
    {
        const app::StudyRecord record(library());
        app::ByDomain<int> counts{};
        for (const app::Entry* entry : app::diagnostic(record, 5)) {
            QVERIFY(!record.reserved(*entry) && entry->drill == nullptr);
            ++counts.at(app::indexOf(*entry->domain));
        }
        QCOMPARE(std::ranges::count(counts, 2), 10);
    }
};

QTEST_GUILESS_MAIN(ScheduleTest)
#include "schedule_test.moc"
