#include "app/bank/own_file.h"
#include "app/bank/question_writer.h"
#include "app/exchange/export_file.h"
#include "app/exchange/import_plan.h"
#include "app/own_banks/bank_store.h"
#include "app/own_banks/draft.h"
#include "app/study/attempt.h"
#include "app/study/plan.h"
#include "app/study/progress_charts.h"
#include "app/study/selection.h"
#include "tests/support/learners.h"
#include "tests/support/questions.h"

using app::Format;
using testing::day;

namespace {

constexpr const char* kBuiltInId = "fit-13b-on-a-shared-a100";

/// A data folder, and its library as it is now.
struct Shelf {
    testing::Folder folder;
    QString banks = folder.filePath("banks");
    app::Library library{app::kBuiltInBank, QCoreApplication::applicationFilePath() + ".index", banks};

    void reread() { library = app::Library(library.place()); }

    void apply(const app::BankChange& change)
    {
        app::applyChange(banks, change, day(0));
        reread();
    }

    app::ImportPlan import(const QString& name, const QByteArray& bytes, const app::Domain* domain = nullptr)
    {
        app::ImportPlan plan = app::planImport(folder.write(name, bytes), {}, {.domain = domain}, library);
        apply(plan.change);
        return plan;
    }

    [[nodiscard]] app::Entries own() const
    {
        app::Entries entries;
        for (const app::Entry& entry : library.entries()) {
            if (entry.own()) {
                entries.push_back(&entry);
            }
        }
        return entries;
    }
};

std::string awkward(std::mt19937& random)
{
    static const std::vector<std::string> pieces{"a < b && c",
                                                 "<b>x</b>",
                                                 "&amp;",
                                                 "{weights}",
                                                 "}",
                                                 "~",
                                                 "=1+1",
                                                 "+",
                                                 "-",
                                                 "@",
                                                 "'",
                                                 "'=",
                                                 "\"",
                                                 std::string(3, '"'),
                                                 "'''",
                                                 "\\",
                                                 "\\n",
                                                 "\n",
                                                 "\n\n",
                                                 "\t",
                                                 " ",
                                                 ",",
                                                 ";",
                                                 "#",
                                                 "####",
                                                 "::",
                                                 "->",
                                                 "%50%",
                                                 "[html]",
                                                 "]]>",
                                                 "// x",
                                                 "$CATEGORY: x",
                                                 "\n[[question]]\n",
                                                 "é",
                                                 "大",
                                                 "😀",
                                                 "\u00A0",
                                                 "\u2028",
                                                 "A",
                                                 "2",
                                                 "True",
                                                 "The trap: "};
    std::string text;
    for (auto count = 1 + random() % 5; count > 0; --count) {
        text += pieces[random() % pieces.size()];
    }
    return text.find_first_not_of(" \t\n") == std::string::npos ? "x" : text;
}

app::Question randomQuestion(std::mt19937& random, int number)
{
    const auto maybe = [&] { return random() % 2 == 0 ? awkward(random) : ""; };
    app::Question question{.id = "q" + std::to_string(number),
                           .difficulty = app::kDifficulties.at(random() % 3),
                           .stem = awkward(random),
                           .exhibit = maybe(),
                           .trap = maybe(),
                           .explanation = maybe(),
                           .keepOrder = random() % 2 == 0,
                           .own = true,
                           .title = maybe(),
                           .category = maybe()};
    if (random() % 2 == 0) {
        question.objective = random() % 2 == 0 ? "7.2" : "";
        question.domain = &app::kDomains[6];
        question.trapKind = &app::kTrapKinds[2];
        question.sources = {"https://example.org/?a=1&b=2", "http://example.org/"};
    }
    question.options.resize(2 + random() % 8);
    if (random() % 5 == 0) {
        app::addTrueAndFalse(question, random() % 2 == 0);
    }
    for (app::Option& option : question.options) {
        option = {.id = app::freeOptionId(question.options),
                  .text = option.text.empty() ? awkward(random) : option.text,
                  .why = maybe(),
                  .correct = option.correct || random() % 4 == 0};
    }
    question.options[0].correct = question.options[0].correct || question.keys().empty();
    app::tidy(question);
    return question;
}

/// Every part, without the writer that is under test.
QString whole(const app::Question& q)
{
    return testing::outline(q) +
           app::toQt('|' + q.id + '|' + q.exhibit + '|' + q.trap + '|' + q.explanation + '|' + q.title + '|' +
                     q.category + '|' + q.objective + '|' + q.difficulty + '|' +
                     std::string(q.domain != nullptr ? q.domain->id : "") +
                     std::string(q.trapKind != nullptr ? q.trapKind->id : "") + (q.keepOrder ? "|kept|" : "|") +
                     (q.sources.empty() ? "" : q.sources.front() + q.sources.back()));
}

} // namespace

class OwnBanksTest : public QObject {
    Q_OBJECT

private slots:
    void exportThenImportGivesTheSameQuestions()
    {
        std::mt19937 random(8);
        std::vector<app::Question> questions;
        while (questions.size() < 600) {
            questions.push_back(randomQuestion(random, static_cast<int>(questions.size())));
        }
        for (const Format format : {Format::Gift, Format::MoodleXml, Format::Csv, Format::Headroom}) {
            const app::ImportedFile file = app::readImport(
                QByteArray::fromStdString(app::infoOf(format).write(questions)), app::infoOf(format).ending);
            QVERIFY2(file.reading.skipped.empty(),
                     (app::infoOf(format).name + (file.reading.skipped.empty() ? "" : file.reading.skipped[0].reason))
                         .c_str());
            QCOMPARE(file.reading.questions.size(), questions.size());
            for (std::size_t index = 0; index < questions.size(); ++index) {
                QCOMPARE(app::infoOf(format).name + whole(file.reading.questions[index].question),
                         app::infoOf(format).name + whole(questions[index]));
            }
        }
        for (const auto& [format, separator] : {std::pair(Format::Csv, ','), std::pair(Format::Anki, '\t')}) {
            const QString text = app::toQt(app::infoOf(format).write(questions)).remove(QChar(0xFEFF));
            int cells = 0;
            app::readRows(text.toStdString(), separator, [&](const app::Row& row) {
                for (const std::string& cell : row.cells) {
                    QVERIFY2(cell.find_first_of("=+-@\t") != 0, cell.c_str());
                    ++cells;
                }
            });
            QVERIFY(cells >= 4 * 600);
        }
    }

    void anyScenarioIsWrittenAndReadBack()
    {
        std::mt19937 random(8);
        for (int round = 0; round < 60; ++round) {
            app::Question question = randomQuestion(random, round);
            const app::Situation situation{testing::randomScenario(random)};
            const sim::Scenario after = testing::randomScenario(random);
            question.situation = situation;
            question.options[0].after = after;
            const app::Question back = app::readPassage({1, app::questionAsToml(question)}, app::Rules::Draft);
            QVERIFY(back.situation && back.situation->scenario == situation.scenario && back.options[0].after == after);
        }
    }

    void theBuiltInBankComesBackUnchanged()
    {
        Shelf shelf;
        const app::Entries all = app::matching(app::StudyRecord(shelf.library), {.domain = &app::kDomains[6]}, day(0));
        for (const Format format : {Format::Gift, Format::MoodleXml, Format::Csv, Format::Headroom}) {
            const QString path = shelf.folder.filePath("out.") + app::infoOf(format).ending;
            const sim::Count written = app::exportFile(path, all, format, shelf.library);
            QVERIFY(written > 30);
            QCOMPARE(app::planImport(path, {}, {}, shelf.library).summary(), std::to_string(written) + " unchanged");
        }
    }

    void importingAgainUpdatesAndKeepsIds()
    {
        Shelf shelf;
        const QByteArray header = "question,a,b,c,answer\n";
        shelf.import("week.csv", header + "Whcih is first?,x,y,z,A\nSecond?,p,q,r,B\nThird?,s,t,u,C\nGone?,k,l,m,A\n",
                     app::kDomains.data());
        const std::string first = shelf.own()[0]->id;
        const std::string second = shelf.own()[1]->id;
        const QByteArray again =
            header + "New?,d,e,f,A\nThird?,s,t,u,C\nSecond?,r,q,other,A\nWhich is first?,x,y,z,A\n";
        const app::ImportPlan plan = shelf.import("week.csv", again);
        QCOMPARE(plan.summary(), "1 new, 2 updated and 1 unchanged");
        VERIFY_CONTAINS(testing::notesOf(plan.file), "keeps 1 question");
        QCOMPARE(shelf.own().size(), 5U);
        QCOMPARE(shelf.library.find(first)->stem, "Which is first?");
        QCOMPARE(shelf.library.find(first)->domain, app::kDomains.data());
        QCOMPARE(app::questionOf(*shelf.library.find(second)).keys(), std::set<std::string>{"c"}); // "r" keeps its id.
        QCOMPARE(shelf.import("week.csv", again).summary(), "4 unchanged");
        QCOMPARE(shelf.import("renamed.csv", header + "Third?,s,t,u,C\n").summary(), "1 unchanged");

        app::undoLastChange(shelf.banks, day(0));
        shelf.reread();
        QCOMPARE(shelf.own().size(), 4U);
        QCOMPARE(shelf.library.find(first)->stem, "Whcih is first?");
        QVERIFY(app::undoableChange(shelf.banks).isEmpty());
    }

    void aChangeIsAllOrNothing()
    {
        Shelf shelf;
        shelf.import("one.gift", "Q{T}");
        const auto before = app::bankText(shelf.banks, "one");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 shelf.apply({"x", {{"one", before, "changed"}, {"no/folder", {}, "x"}}}));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, shelf.apply({"x", {{"one", "stale", "changed"}}}));
        const auto cancel = [](double share) {
            if (share > 0.7) {
                throw app::Cancelled();
            }
        };
        QVERIFY_THROWS_EXCEPTION(app::Cancelled, app::planImport(shelf.folder.write("one.gift", "Q{F}\n\nR{T}"), {}, {},
                                                                 shelf.library, cancel));
        QCOMPARE(app::bankText(shelf.banks, "one"), before);
    }

    void anOpeningLineInAStringIsOnlyText_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<int>("questions");
        QTest::newRow("after a closed string") << "a = \"\"\"x\"\"\"\n[[question]]\nb = 1" << 2;
        QTest::newRow("in a string") << "a = \"\"\"x\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("in a literal string") << "a = '''x\n[[question]]\n'''" << 1;
        QTest::newRow("after an escaped quote") << "a = \"\"\"x\\\"\"\"\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("after a literal backslash") << "a = '''x\\'''\nb = '''\n[[question]]\n'''" << 1;
        QTest::newRow("after four quotes") << "a = \"\"\"x\"\"\"\"\nb = \"\"\"\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("after an empty string") << "a = \"\"\"\"\"\"\nb = \"\"\nc = \"\"\"\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("after quotes in a comment") << "# it's \"\"\"\na = \"\"\"\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("after the other quotes") << "a = '\"\"\"#'\nb = \"\"\"'''\n[[question]]\n\"\"\"" << 1;
        QTest::newRow("after damage") << "a = = \"\"\"\n[[question]]\nb = 1" << 2;
    }

    void anOpeningLineInAStringIsOnlyText()
    {
        QFETCH(QString, lines);
        QFETCH(int, questions);
        const std::string text = "[[question]]\n" + lines.toStdString();
        QCOMPARE(std::ssize(app::passagesOf(text)), questions);
    }

    void damageCostsOnlyWhatIsDamaged()
    {
        Shelf shelf;
        const QByteArray bank =
            testing::readFile(testing::importSample("bank-1.toml")) + "\n[[question]]\nid = \"cut\nstem";
        std::ignore = shelf.folder.write("banks/mine.toml", bank);
        std::ignore = shelf.folder.write("banks/junk.toml", QByteArray("\xFF\0\1[[", 5));
        for (int start = 0; start < 2; ++start) { // The second is from the cache.
            shelf.reread();
            QCOMPARE(shelf.own().size(), 2U);
            QCOMPARE(shelf.library.problems().size(), 2);
            VERIFY_CONTAINS(shelf.library.problems().last(), "mine: line 42");
        }
        QCOMPARE(shelf.own()[1]->stem, "Llama-2-13B is over. What helps?");
        shelf.apply(app::removalOf(*shelf.library.find("plain"), shelf.library));
        const QByteArray now = testing::readFile(shelf.banks + "/mine.toml");
        QVERIFY(now.contains(bank.mid(bank.indexOf("# About the next"))) && !now.contains("\"plain\""));

        shelf.apply(app::deletionOf(shelf.banks, "mine"));
        const app::BankSummary deleted = app::bankSummaries(shelf.library).back();
        QVERIFY(!deleted.exists);
        shelf.apply(app::restorationOf(shelf.banks, "mine", deleted.backups.back()));
        QCOMPARE(testing::readFile(shelf.banks + "/mine.toml"), bank);
    }

    void onlyMappedQuestionsCountTowardReadiness()
    {
        Shelf shelf;
        QByteArray many;
        for (int number = 0; number < 200; ++number) {
            many += "Mapped " + QByteArray::number(number) + "{=x ~y}\n\n";
        }
        shelf.import("a.gift", "Free{~Weights ~Cache =Both A and B ~None of the above}");
        shelf.import("b.gift", many, app::kDomains.data());
        const app::Entries own = shelf.own();
        app::StudyRecord record(shelf.library);
        QVERIFY(std::ranges::none_of(own, [&](const app::Entry* entry) { return record.reserved(*entry); }));
        QVERIFY(std::ranges::count(app::planFor(record, day(0)).fresh, own[0]) == 1);
        app::ByDomain<int> everything{};
        everything.fill(1000);
        const app::Entries drawn = app::drawByDomain(record, everything, 1);
        QVERIFY(std::ranges::count(drawn, own[0]) == 0 && std::ranges::count(drawn, own[1]) == 1);

        app::Answer answer = testing::answer(own[0]->id, 0, false);
        answer.millis = 5000;
        record.add({.answers = {answer}});
        QCOMPARE(record.evidence().answers(), 0);
        QCOMPARE(app::planFor(record, day(3)).reviews, app::Entries{own[0]});
        QCOMPARE(app::progressCharts(record, day(3)).size(), 6U);
        record.add({.answers = {testing::answer(own[1]->id, 0, true)}});
        QCOMPARE(record.evidence().answers(), 1);
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            QCOMPARE(testing::outline(app::Attempt(app::questionOf(*own[0]), seed).question()),
                     "Free | Weights | Cache | *Both A and B | None of the above");
        }
    }

    void aCopyOverridesABuiltInQuestionUntilReverted()
    {
        Shelf shelf;
        const app::Question original = app::questionOf(*shelf.library.find(kBuiltInId));
        const std::size_t size = shelf.library.entries().size();
        app::Draft draft(shelf.library, shelf.library.find(kBuiltInId));
        QVERIFY(draft.review().obstacle.empty() && draft.review().hints.empty());
        draft.edit([](app::Question& question) { question.trap = "Mine"; });
        shelf.apply(app::savingOf(draft.whole(), draft.bank(), shelf.library));
        const app::Entry* copy = shelf.library.find(kBuiltInId);
        QVERIFY(copy->overrides && shelf.library.entries().size() == size);
        QCOMPARE(app::questionOf(*copy).trap, "Mine");
        QCOMPARE(testing::outline(app::questionOf(*copy)), testing::outline(original));
        shelf.apply(app::removalOf(*copy, shelf.library));
        QCOMPARE(app::questionOf(*shelf.library.find(kBuiltInId)).trap, original.trap);
    }

    void importedBracesStayTextUnderAScenario()
    {
        Shelf shelf;
        shelf.import("a.aiken", "Is {weights} 3 GiB?\nA. x\nB. y\nANSWER: A");
        app::Draft draft(shelf.library, shelf.own()[0]);
        draft.takeScenario({});
        QVERIFY(!testing::refusal([&] { draft.takeChange(0, {}); }).isEmpty());
        draft.takeChange(0, testing::scenarioWith("weights=int8"));
        draft.takeScenario(testing::scenarioWith("batch=3"));
        shelf.apply(app::savingOf(draft.whole(), draft.bank(), shelf.library));
        const app::Question saved = app::questionOf(*shelf.own()[0]);
        QCOMPARE(saved.stem, "Is {weights} 3 GiB?");
        QVERIFY(saved.options[0].after == testing::scenarioWith("batch=3 weights=int8"));
    }

    void theTemplateImports()
    {
        Shelf shelf;
        app::saveTemplate(shelf.folder.filePath("t.xlsx"));
        QCOMPARE(app::planImport(shelf.folder.filePath("t.xlsx"), {}, {}, shelf.library).summary(), "3 new");
    }
};

QTEST_GUILESS_MAIN(OwnBanksTest)
#include "own_banks_test.moc"
