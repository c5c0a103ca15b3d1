#include "app/study/exam_paper.h"
#include "app/study/exam_sitting.h"
#include "app/study/round.h"
#include "app/study/selection.h"
#include "app/study/wording.h"
#include "tests/support/learners.h"

#include <QTest>

#include <algorithm>
#include <functional>
#include <ranges>

using testing::Desk;
using testing::library;

namespace {

void begin(const Desk& desk, const app::ExamOptions& options = {})
{
    desk.learner->save(app::event::kExamStart, app::setExam(desk.record(), options, desk.learner->nextSeed()).start());
}

void chooseKeys(app::ExamSitting& sitting)
{
    for (const std::string& key : sitting.attempt()->question().keys()) {
        sitting.choose(key);
    }
}

std::vector<std::string> orderOf(const app::Attempt& attempt)
{
    return attempt.question().options | std::views::transform(&app::Option::id) |
           std::ranges::to<std::vector<std::string>>();
}

double minutesLeft(const app::Exam& exam)
{
    return std::round(static_cast<double>(exam.millisLeft()) / 60'000);
}

} // namespace

class ExamTest : public QObject {
    Q_OBJECT

private slots:
    void anExamFollowsTheBlueprint()
    {
        const app::ByDomain<int> blueprint{4, 8, 6, 11, 8, 5, 9, 6, 5, 3};
        const app::StudyRecord record(library());
        const app::Exam exam = app::setExam(record, {}, 1);
        QCOMPARE(minutesLeft(exam), 120);
        for (const app::Domain& domain : app::kDomains) {
            QCOMPARE(exam.tally(&domain).asked, blueprint.at(app::indexOf(domain)));
        }
        for (int questions = 1; questions <= 200; ++questions) {
            const auto quotas = app::domainQuotas(questions);
            QCOMPARE(std::ranges::fold_left(quotas, 0, std::plus()), questions);
        }
        QCOMPARE(minutesLeft(app::setExam(record, {33, 50}, 1)), 91);
    }

    void twoFormsAreKeptBackUntilTakenOrReleased()
    {
        const Desk desk;
        const int all = testing::builtInQuestions();
        const auto practisable = [&] {
            return std::ranges::count(app::matching(desk.record(), {}, {}), nullptr, &app::Entry::drill);
        };
        QCOMPARE(practisable(), all - 130);
        const app::Exam shorter = app::setExam(desk.record(), {33}, 1);
        QVERIFY(std::ranges::none_of(shorter.items, [&](const app::ExamItem& item) {
            return desk.record().reserved(*library().find(item.question));
        }));

        begin(desk);
        app::ExamSitting(*desk.learner).finish();
        QVERIFY(desk.record().exams().empty() && practisable() == all - 130);

        begin(desk);
        app::ExamSitting sitting(*desk.learner);
        chooseKeys(sitting);
        sitting.finish();
        QCOMPARE(practisable(), all - 65);
        QCOMPARE(app::setExam(desk.record(), {}, 1).form, 2);
        desk.learner->releaseForms();
        QCOMPARE(practisable(), all);
    }

    void unseenQuestionsComeFirstAndTheRestAreCounted()
    {
        app::StudyRecord record(library(), {.events = {{{}, app::event::kRelease, {}}}});
        const app::Entries safety = app::matching(record, {.domain = app::domainOf("10.1")}, {});
        for (std::size_t index = 1; index < safety.size(); ++index) {
            record.add({{testing::answer(safety[index]->id, 0, true)}});
        }
        const app::Exam exam = app::setExam(record, {}, 9);
        QCOMPARE(exam.seenBefore, 2);
        QCOMPARE(std::ranges::count(exam.items, safety[0]->id, &app::ExamItem::question), 1);
    }

    void itSurvivesACrashWithItsOrderItsAnswersAndItsTime()
    {
        Desk desk;
        begin(desk, {16});
        std::vector<std::string> order;
        {
            app::ExamSitting sitting(*desk.learner);
            chooseKeys(sitting);
            sitting.goTo(3);
            sitting.setMarked(true);
            chooseKeys(sitting);
            order = orderOf(*sitting.attempt());
            desk.now = desk.now.addSecs(300);
            sitting.tick();
        }
        desk.now = desk.now.addDays(1);
        desk.reopen();
        app::ExamSitting sitting(*desk.learner);
        sitting.tick();
        QCOMPARE(minutesLeft(sitting.exam()), 25);
        QVERIFY(sitting.exam().position == 3 && sitting.exam().items[3].marked && sitting.attempt()->right());
        QCOMPARE(orderOf(*sitting.attempt()), order);
        QCOMPARE(sitting.unanswered(), 14);
        QVERIFY(desk.record().answers().empty());

        sitting.finish();
        desk.reopen();
        const app::Exam& exam = desk.record().exams().at(0);
        QVERIFY(exam.tally().right == 2 && exam.tally().asked == 16 && exam.items[3].millis >= 300'000);
        // A blank is wrong in the score, and no evidence of readiness.
        QCOMPARE(desk.record().evidence().answers(), 2);
        QCOMPARE(orderOf(app::Round(*desk.learner, exam).at(3)), order);
    }

    void sleepCountsAndAClockSetBackAddsNothing()
    {
        Desk desk;
        begin(desk, {16});
        app::ExamSitting sitting(*desk.learner);
        const auto pass = [&](qint64 minutes) {
            desk.now = desk.now.addSecs(60 * minutes);
            sitting.tick();
            return minutesLeft(sitting.exam());
        };
        chooseKeys(sitting);
        QCOMPARE(pass(5), 25);
        QCOMPARE(pass(10), 15);
        QCOMPARE(pass(-60), 15);
        QCOMPARE(pass(1), 14);
        QCOMPARE(pass(40), 0);
        sitting.goTo(1);
        chooseKeys(sitting);
        sitting.finish();
        QCOMPARE(desk.record().exams().at(0).tally().right, 1);
        QCOMPARE(app::clockTime(desk.record().exams().at(0).elapsedMillis), "30:00");
    }

    void aQuestionThatLeavesTheBankIsNotCounted()
    {
        const Desk desk;
        const app::Exam exam{
            .allowedMillis = 60'000,
            .items = {{"fit-13b-on-a-shared-a100", app::domainOf("8.1")}, {"gone", app::domainOf("8.1")}}};
        desk.learner->save(app::event::kExamStart, exam.start());
        app::ExamSitting sitting(*desk.learner);
        chooseKeys(sitting);
        sitting.goTo(1);
        QVERIFY(sitting.attempt() == nullptr);
        sitting.finish();
        QCOMPARE(desk.record().exams().at(0).tally().share(), 1);
    }
};

QTEST_GUILESS_MAIN(ExamTest)
#include "exam_test.moc"
