#include "app/files.h"
#include "app/lessons/challenge.h"
#include "app/lessons/handout.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_check.h"
#include "app/lessons/lesson_file.h"
#include "app/lessons/self_study.h"
#include "app/measure/result_file.h"
#include "app/study/exam_paper.h"
#include "tests/support/programs.h"

using namespace app;
using namespace testing;

namespace {

const char* const kFixture = HEADROOM_TEST_DATA "/lesson-1.lesson";

QString messages(const std::vector<Problem>& problems)
{
    QStringList lines;
    for (const Problem& problem : problems) {
        lines << toQt(problem.message);
    }
    return lines.join('\n');
}

std::vector<Phase> phasesOf(Presentation& shown)
{
    std::vector<Phase> phases{shown.phase()};
    while (!shown.atEnd()) {
        shown.next();
        phases.push_back(shown.phase());
    }
    return phases;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

    Library m_library{kBuiltInBank};
    Folder m_folder;

    [[nodiscard]] Lesson edited(const QByteArray& from, const QByteArray& to) const
    {
        return loadLesson(m_folder.write("edited.lesson", readFile(kFixture).replace(from, to)), m_library);
    }

    [[nodiscard]] Lesson reopened(const Lesson& lesson) const
    {
        saveLesson(m_folder.filePath("saved.lesson"), lesson);
        return loadLesson(m_folder.filePath("saved.lesson"), m_library);
    }

    [[nodiscard]] Step fixtureStep(std::size_t index) const { return loadLesson(kFixture, m_library).steps.at(index); }

private slots:
    void eightLessonsAreBuiltIn()
    {
        QStringList titles;
        for (const QString& file : builtInLessonFiles()) {
            const Lesson lesson = loadLesson(file, m_library);
            QCOMPARE(messages(builtInLessonProblems(lesson, m_library)), "");
            QCOMPARE(lessonTitle(file), lesson.title);
            titles << toQt(lesson.title);
        }
        QCOMPARE(titles.join("; "),
                 "Where the memory goes; Weight quantization; The KV cache and GQA; Paging and block "
                 "size; Why decoding is bandwidth-bound; Batching; Tensor parallelism; Training memory");
    }

    void everyChallengeCanBeSolvedOnTheSlidersStops()
    {
        for (const QString& file : builtInLessonFiles()) {
            const Step step = loadLesson(file, m_library).steps.back();
            sim::Scenario attempt = step.situation.scenario;
            for (const sim::FieldId id : step.sliders) {
                const sim::Field& field = sim::field(id);
                field.set(attempt, field.stops.at(sim::nearestStop(field, step.after.value_or(attempt))));
            }
            QVERIFY2(markChallenge(step, attempt).tone == sim::Tone::Good, qPrintable(file));
        }
    }

    void theFirstFormatOpens()
    {
        const Lesson lesson = loadLesson(kFixture, m_library);
        QCOMPARE(messages(lessonProblems(lesson)), "");
        QCOMPARE(lesson.title, "R&D <b>week</b> 1");
        QCOMPARE(lesson.steps.at(0).text, "A card has 24 GiB, and {braces} stay.");
        // 128 KiB a token, for 8,192 tokens.
        QCOMPARE(lesson.steps.at(2).text, "The cache grows from 1.0 GiB to 4.0 GiB.");
    }

    void theCheckFindsFaults()
    {
        VERIFY_CONTAINS(messages(lessonProblems(edited("\"higher\"", "\"lower\""))),
                        "Step 3: option \"after\" expects memory = lower");
        VERIFY_CONTAINS(messages(lessonProblems(edited("kv = \"fp8\"", "weights = \"fp8\""))),
                        "Step 4: its solution is marked");
        VERIFY_CONTAINS(messages(lessonProblems(edited("batch = 32", "batch = 2"))),
                        "solved before anything is changed");
        const QByteArray reserved = QByteArray::fromStdString(reservedForms(m_library).at(1).at(3)->id);
        const QString strict = messages(builtInLessonProblems(edited("fit-13b-on-a-shared-a100", reserved), m_library));
        VERIFY_CONTAINS(strict, "is kept for the mock exams");
        VERIFY_CONTAINS(strict, "Step 1: \"24 GiB\" is typed in");
        VERIFY_CONTAINS(strict, "not 10 to 15");
    }

    void damageCostsOneStep_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << QByteArray(from) << QByteArray(to) << message;
        };
        add("fit-13b-on-a-shared-a100", "gone",
            R"(Step 2: line 13, "question": there is no question with the id "gone")");
        add("\"More chats\"", "\"More chats", "Step 3: line 17 is not valid TOML");
        add("[[step]]\nkind = \"lab\"", "[[step]\nkind = \"lab\"", "Step 3: line 15 is not valid TOML");
        add("{after.kv}", "{after.size}", "Step 3: line 19, \"text\": {after.size} is not a figure");
        add("batch = 4", "tp = 3", "Step 3: line 21, \"change\"");
        add("batch = 4", "model = \"other.json\"", "lesson of your own opens no other file");
        add(R"("weights", "kv")", "\"gpu\"", R"(Step 4: line 28, "sliders": "gpu" is not a slider)");
        add("\"measure\"", "\"film\"", "Step 5: line 32, \"kind\"");
        add("summary = \"One", "summary = One", "The heading: line 3");
    }

    void damageCostsOneStep()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, message);
        const Lesson lesson = edited(from, to);
        QCOMPARE(lesson.steps.size(), 5U);
        QCOMPARE(damageIn(lesson).size(), 1U);
        VERIFY_CONTAINS(toQt(damageIn(lesson).front()), message);
        // Saving keeps a damaged step for whoever can mend it.
        QCOMPARE(damageIn(reopened(lesson)).size(), lesson.problem.empty() ? 1U : 0U);
        QCOMPARE(reopened(lesson).steps.size(), 5U);
    }

    void anySpoiledByteLeavesMostOfTheLesson()
    {
        const QByteArray whole = readFile(kFixture);
        std::mt19937 random(7);
        for (int turn = 0; turn < 300; ++turn) {
            QByteArray bytes = whole;
            bytes[static_cast<qsizetype>(20 + random() % (whole.size() - 20))] = static_cast<char>(random() % 128);
            const Lesson lesson = loadLesson(m_folder.write("spoiled.lesson", bytes), m_library);
            const auto damaged = std::ranges::count(lesson.steps, StepKind::Damaged, &Step::kind);
            QVERIFY2(std::ssize(lesson.steps) - damaged >= 3, bytes);
            QVERIFY(!slidesOf(lesson).empty());
        }
    }

    void aKeyOfManyPartsCostsOneStep()
    {
        const Lesson lesson = edited("experiment", QByteArray("a.").repeated(200'000) + "a");
        QCOMPARE(damageIn(lesson).size(), 1U);
        VERIFY_CONTAINS(toQt(damageIn(lesson).front()), "Step 5");
    }

    void whatIsNoLessonIsRefused()
    {
        VERIFY_CONTAINS(refusal([&] { std::ignore = edited("headroom_lesson = 1", "headroom_lesson = 2"); }),
                        "newer Headroom");
        VERIFY_CONTAINS(refusal([&] { loadLesson(m_folder.write("empty.lesson", ""), m_library); }), "has no [[step]]");
        const QString tooLong = m_folder.write("long.lesson", QByteArray("[[step]]\nkind = \"note\"\n").repeated(501));
        VERIFY_CONTAINS(refusal([&] { loadLesson(tooLong, m_library); }), "at most 500 steps");
    }

    void builtStepsSurviveSaving()
    {
        const std::string awkward = "a < b && \"c\" \\ 'é' 日本\n[[step]]\nkind = 3\n";
        const sim::Report report = loadReport(HEADROOM_TEST_DATA "/result-1.json");
        Lesson lesson{.title = awkward,
                      .steps = {reworded(m_library, noteStep(m_library), {{"text", awkward}}),
                                measureStep(m_library, report),
                                questionStep(m_library, m_library.entries().back(), 99)}};
        std::mt19937 random(3);
        std::vector<std::pair<sim::Scenario, sim::Scenario>> changes;
        while (changes.size() < 20) {
            const std::pair change(randomScenario(random), randomScenario(random));
            if (refusal([&] { lesson.steps.push_back(labStep(m_library, {change.first}, change.second)); }).isEmpty()) {
                changes.push_back(change);
            }
        }
        const Lesson again = reopened(lesson);
        QVERIFY(damageIn(again).empty());
        QCOMPARE(again.title, awkward);
        QCOMPARE(again.steps.at(0).text, awkward);
        VERIFY_CONTAINS(toQt(slideOf(again.steps.at(1), {}).chart.value_or(Chart()).origin), "Measured on AMD EPYC");
        QCOMPARE(again.steps.at(2).question.stem, questionOf(m_library.entries().back(), 99).stem);
        for (std::size_t index = 0; index < changes.size(); ++index) {
            QVERIFY(again.steps.at(3 + index).situation.scenario == changes[index].first);
            QVERIFY(again.steps.at(3 + index).after == changes[index].second);
        }
    }

    void anyScenarioOnTheSlidersHasASlide()
    {
        std::mt19937 random(11);
        for (int turn = 0; turn < 120; ++turn) {
            const Step step{.kind = StepKind::Challenge,
                            .situation = {randomScenario(random), static_cast<Focus>(turn % 6)},
                            .target = {.tokenMs = turn % 6 == 5 ? std::nullopt : std::optional<std::int64_t>(20)}};
            const Slide slide = slideOf(step, {Phase::Try});
            QVERIFY(!slide.verdict.headline.empty());
            const ChartBar bar = slide.chart.value_or(Chart()).bars.at(0);
            QVERIFY(!bar.figure.empty());
            QVERIFY(std::ranges::all_of(bar.values, [](double value) { return std::isfinite(value) && value >= 0; }));
        }
    }

    void aTeachersOwnQuestionTravelsWithTheLesson()
    {
        const testing::Folder banks;
        QVERIFY(!banks
                     .write("mine.toml", "headroom_bank = 1\n[[question]]\nid = \"mine\"\nstem = \"Is {this} <b>?\"\n"
                                         "[[question.option]]\nid = \"a\"\ntext = \"Yes\"\ncorrect = true\n"
                                         "[[question.option]]\nid = \"b\"\ntext = \"No\"\n")
                     .isEmpty());
        const Library teachers(HEADROOM_TEST_DATA "/sample-question.toml", {}, banks.path());
        QCOMPARE(teachers.problems(), QStringList());
        const Entry& own = *teachers.find("mine");
        QVERIFY(m_library.find(own.id) == nullptr);
        const Lesson lesson = reopened(lessonOf(teachers, {&own}, "Mine"));
        QCOMPARE(lesson.steps.at(0).question.stem, questionOf(own).stem);
        QVERIFY(lesson.steps.at(0).question.keys() == questionOf(own).keys());

        Learner student(m_library, 1);
        SelfStudy study(student, lesson, {});
        study.presentation().next();
        study.attempt()->choose(*questionOf(own).keys().begin());
        study.submit();
        QVERIFY(study.attempt()->revealed() && study.attempt()->right());
        QVERIFY(student.record().answers().empty());
    }

    void theSimulatorMarksAChallenge()
    {
        // 32 GiB of FP16 cache, on a card of 45 GiB. The weights take 15 GiB in FP16, 8.5 in FP8 and 5.3 in INT4.
        Step step = fixtureStep(3);
        const auto mark = [&](const char* settings) {
            return toQt(markChallenge(step, scenarioWith(settings, step.situation.scenario)).headline);
        };
        VERIFY_CONTAINS(mark(""), "Not yet. Does not fit");
        VERIFY_CONTAINS(mark("kv=fp8"), "Solved");
        VERIFY_CONTAINS(mark("weights=int4"), "Solved");
        QCOMPARE(mark("batch=1"), "Not yet. Batch may not change");
        // Reading 15 GB at 864 GB/s takes 17 ms.
        step.target = {.tokenMs = 17};
        VERIFY_CONTAINS(mark("kv=fp8"), "Each stream is too slow");
        step.target = {.tokensPerSecond = 32 * 1000 / 17};
        VERIFY_CONTAINS(mark("kv=fp8"), "Too few tokens");
    }

    void aClickerStepsThroughAQuestion()
    {
        using enum Phase;
        Step step = fixtureStep(1);
        Presentation shown({step}, Presentation::For::Room, {});
        QVERIFY(phasesOf(shown) == std::vector({Ask, Vote, Wrong, Wrong, Wrong, Key, Trap, Result}));

        step.question = {.stem = "Bare",
                         .options = {{.id = "a", .text = "Yes", .correct = true}, {.id = "b", .text = "No"}}};
        Presentation bare({step}, Presentation::For::Room, {});
        QVERIFY(phasesOf(bare) == std::vector({Ask, Vote, Key}));
        // With no reason to give for the wrong option, the key is shown beside it, under the question.
        QCOMPARE(bare.slide().text, "Bare");
        QCOMPARE(bare.slide().choices.at(0).mark, Mark::Key);
        QCOMPARE(bare.slide().choices.at(1).mark, Mark::None);
        QCOMPARE(answerKeyOf({.steps = {step}}, Version::B).passages.size(), 1U);
    }

    void aRoomIsToldOfSeveralKeys()
    {
        Step step{.kind = StepKind::Question,
                  .question = {.stem = "Which are even?",
                               .options = {{.id = "a", .text = "2", .correct = true},
                                           {.id = "b", .text = "4", .correct = true},
                                           {.id = "c", .text = "5"}}}};
        step.question.own = true;
        QCOMPARE(slideOf(step, {Phase::Vote}).settings, "More than one option is right.");
        step.question.stem += " Choose two.";
        QCOMPARE(slideOf(step, {Phase::Vote}).settings, "");
    }

    void aChangeInTheLabBecomesAChallenge()
    {
        using enum sim::FieldId;
        const auto challenge = [&](const char* start, const char* change, Focus focus = Focus::Memory) {
            const sim::Scenario from = scenarioWith(start, scenarioWith("gpu=l40s"));
            return challengeStep(m_library, labStep(m_library, {from, focus}, scenarioWith(change, from)));
        };
        // 64 sequences of 4,096 tokens take 32 GiB, beside 15 GiB of weights, on a card of 45 GiB.
        const Step memory = reopened({.title = "T", .steps = {challenge("batch=64", "kv=fp8")}}).steps.at(0);
        QVERIFY(memory.kind == StepKind::Challenge && memory.sliders == std::vector{Kv} && memory.target == Target());
        QVERIFY(challenge("batch=64", "tp=2").sliders == std::vector{Tp});
        QVERIFY(withRules(m_library, memory, {Weights, Kv}, {}).sliders == std::vector({Weights, Kv}));
        VERIFY_CONTAINS(refusal([&] { withRules(m_library, memory, {Weights}, {}); }), "KV precision may not change");
        VERIFY_CONTAINS(refusal([&] { withRules(m_library, memory, {Kv}, {.tokenMs = 1}); }), "too slow");
        VERIFY_CONTAINS(refusal([&] { challenge("batch=1", "kv=fp8"); }), "solved before anything is changed");
        VERIFY_CONTAINS(refusal([&] { challenge("batch=64", "gpu=h100"); }), "has no slider");
        VERIFY_CONTAINS(refusal([&] { challengeStep(m_library, noteStep(m_library)); }), "pin the start");
        QVERIFY(!toQt(worksheetOf({.steps = {memory}}, Version::A).passages.at(0).content.verdict.headline)
                     .contains("Not yet"));

        // At 864 GB/s, 15 GB take 17 ms to read, and the 4.7 GB of INT4 take 5 ms.
        const Target quick = challenge("batch=1", "weights=int4", Focus::Latency).target;
        QVERIFY(quick.tokenMs > 5 && quick.tokenMs < 17 && !quick.tokensPerSecond);
        const Step many = challenge("batch=1", "batch=16", Focus::Latency);
        QVERIFY(many.target.tokensPerSecond > 1000 / 17 && many.target.tokensPerSecond < 16 * 1000 / 17);
        QCOMPARE(many.situation.focus, Focus::Speed);
    }

    void handsAreCountedAroundACountdown()
    {
        qint64 now = 5000;
        Presentation shown({fixtureStep(1)}, Presentation::For::Room, {}, [&] { return now; });
        shown.typeDigit(9);
        shown.next();
        for (const int digit : {1, 2, 3, 4}) {
            shown.typeDigit(digit);
        }
        shown.eraseDigit();
        shown.countFor(2);
        shown.typeDigit(7);
        shown.next();
        QCOMPARE(shown.slide().aside, "2:00");
        now += 55'000;
        shown.addSeconds(30);
        QCOMPARE(shown.slide().aside, "1:35");
        now += 600'000;
        QCOMPARE(shown.slide().aside, "Time is up");
        shown.next();
        shown.typeDigit(5);
        shown.next();
        QVERIFY(shown.slide().choices.at(0).hands == (std::array{12, 5}));
        QVERIFY(shown.slide().choices.at(2).hands == (std::array{7, 0}));
        QCOMPARE(shown.secondsGone(), 655);
        shown.setDiscussed(false);
        QCOMPARE(shown.phase(), Phase::Vote);
    }

    void aPredictionHidesTheChartAndSlidersMoveIt()
    {
        Presentation shown({fixtureStep(2)}, Presentation::For::Room, {});
        QVERIFY(!shown.slide().chart && shown.slide().afterword.empty() && shown.sliders().empty());
        shown.next();
        const auto cache = [&] { return shown.slide().chart.value_or(Chart()).bars.at(1).values.at(2); };
        QCOMPARE(cache(), 4.0);
        shown.lab().set(sim::FieldId::Batch, "8");
        shown.back();
        shown.next();
        QCOMPARE(cache(), 8.0);
        QVERIFY2(!toQt(shown.slide().afterword).contains("4.0 GiB"), "the words were about another batch");
        shown.lab().set(sim::FieldId::Tp, "3");
        QCOMPARE(shown.slide().chart.value_or(Chart()).bars.at(1).figure, "not allowed");
    }

    void aStepMeasuresLive()
    {
        const Step step = measureStep(m_library, sim::Experiment::WeightPrecision, scenarioWith("model=GPT-2"));
        Presentation shown({step}, Presentation::For::Room, {HEADROOM_BIN});
        QTRY_VERIFY_WITH_TIMEOUT(shown.slide().chart.has_value(), 120'000);
        QCOMPARE(shown.slide().chart.value_or(Chart()).bars.size(), 3U);
        VERIFY_CONTAINS(toQt(shown.slide().chart.value_or(Chart()).origin), "Measured on ");

        Presentation without({step}, Presentation::For::Room, {m_folder.path()});
        QTRY_VERIFY(toQt(without.slide().settings).contains("headroom-probe-cpu"));
    }

    void versionsAreShuffledAndTheirKeysMatch()
    {
        Entries entries;
        for (std::size_t index = 0; index < 500; index += 10) {
            entries.push_back(&m_library.entries()[index]);
        }
        const Lesson lesson = lessonOf(m_library, entries, "Fifty");
        std::map<std::string, std::set<std::string>> seen;
        for (const Version version : {Version::A, Version::B}) {
            const Handout sheet = worksheetOf(lesson, version);
            const Handout key = answerKeyOf(lesson, version);
            QCOMPARE(sheet.passages.size(), entries.size());
            for (std::size_t index = 0; index < entries.size(); ++index) {
                const Slide& asked = sheet.passages[index].content;
                const Slide& answered = key.passages.at(index).content;
                const Question source = std::ranges::find(lesson.steps, asked.text, [](const Step& step) {
                                            return step.question.stem;
                                        })->question;
                QCOMPARE(answered.text, asked.text);
                QCOMPARE(answered.chart.has_value(), source.situation.has_value());
                std::string letters;
                for (std::size_t option = 0; option < asked.choices.size(); ++option) {
                    const Choice& choice = asked.choices[option];
                    const bool correct = std::ranges::find(source.options, choice.text, &Option::text)->correct;
                    QVERIFY(choice.mark == Mark::None && choice.why.empty());
                    QCOMPARE(answered.choices.at(option).text, choice.text);
                    QCOMPARE(answered.choices.at(option).mark, correct ? Mark::Key : Mark::Wrong);
                    letters += correct ? std::string(1, choice.letter) : "";
                }
                QVERIFY(seen[source.id].insert(letters).second);
                QVERIFY(seen[source.id].insert(std::to_string(index)).second);
            }
        }
    }
};

QTEST_GUILESS_MAIN(LessonsTest)
#include "lessons_test.moc"
