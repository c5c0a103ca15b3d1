#include "app/progress/history_file.h"
#include "app/study/round.h"
#include "tests/support/checks.h"
#include "tests/support/learners.h"

#include <QSqlQuery>
#include <QTest>

#include <future>

using Cause = app::StoreError::Cause;
using testing::answer;
using testing::day;
using testing::Desk;

namespace {

constexpr const char* kId = "fit-13b-on-a-shared-a100";

QString logPath()
{
    return app::logPathOf("Learner");
}

std::optional<Cause> problemOf(const Desk& desk)
{
    const auto& problem = desk.learner->problem();
    return problem ? std::optional(problem->cause()) : std::nullopt;
}

void fill(const Desk& desk, int answers)
{
    desk.learner->save({std::vector(answers, answer(kId, 0, true))});
}

/// As another program would.
bool execute(const QString& statement)
{
    const auto remove = qScopeGuard([] { QSqlDatabase::removeDatabase("outside"); });
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "outside");
    database.setDatabaseName(logPath());
    return database.open() && QSqlQuery(database).exec(statement);
}

std::size_t lastAcknowledged(const QString& output)
{
    return output.section('\n', -2, -2).toULongLong();
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsSavedComesBack()
    {
        Desk desk;
        std::mt19937 random(1);
        app::Log log;
        for (int index = 0; index < 300; ++index) {
            const app::Moment time{1'800'000'000'000 + std::int64_t{index} * 123'456'789,
                                   900 * (static_cast<int>(random() % 100) - 48)};
            log.answers.push_back({time, index % 2 == 0 ? kId : "-removed", random() % 2 == 0, random() % 2 == 0,
                                   static_cast<app::Mode>(random() % 4), static_cast<int>(random() % 900'000),
                                   index % 3 == 0 ? "" : "a b"});
        }
        desk.learner->save(log);
        const QString note = "'); DROP TABLE answers; -- <b>é漢\n\"x\"";
        desk.learner->setNote(*testing::library().find(kId), note);
        desk.learner->setGoals({day(9), 45, 80});
        desk.reopen();
        QVERIFY(app::readProfile("Learner", app::LogFile::Choices::With).answers == log.answers);
        QCOMPARE(desk.record().card(*testing::library().find(kId)).note, note.toStdString());
        QVERIFY((desk.record().goals() == app::Goals{day(9), 45, 80}));
        desk.learner->exportHistory(desk.folder.filePath("history.csv"));
        QVERIFY(app::loadHistory(desk.folder.filePath("history.csv")) == log.answers);
        QVERIFY(execute("SELECT * FROM answers") && !execute("DELETE FROM answers") &&
                !execute("UPDATE events SET kind = ''"));
    }

    void aLongLogComesBackInOrderAndIsCheckedToItsEnd()
    {
        Desk desk;
        app::Log log;
        for (int index = 0; index < 25'001; ++index) {
            log.answers.push_back({.time = {index}, .question = kId, .millis = index, .chosen = std::to_string(index)});
        }
        desk.learner->save(log);
        QVERIFY(app::readProfile("Learner", app::LogFile::Choices::With) == log);
        QVERIFY(execute("INSERT INTO answers VALUES (NULL, 0, 0, 'no-such-mode', 0, 0, 9, 0, '')"));
        desk.reopen();
        QVERIFY(problemOf(desk) == Cause::Damaged);
    }

    void aProfileIsReadOnAnotherThreadAndTakenOnThisOne()
    {
        const Desk desk;
        const auto prepare = [&](const char* name) {
            return std::async(std::launch::async, [&] { return desk.learner->prepareToOpen(name); }).get();
        };
        fill(desk, 3);
        {
            const app::Learner::Change change = prepare("Other");
            fill(desk, 1);
            QVERIFY(desk.learner->name() == "Learner" && desk.record().answers().size() == 4);
            change();
        }
        QVERIFY(desk.learner->name() == "Other" && desk.record().answers().empty());
        fill(desk, 2);
        prepare("Other")();
        QVERIFY(desk.learner->saving() && desk.record().answers().size() == 2);
        prepare("Learner")();
        QVERIFY(desk.learner->saving() && desk.record().answers().size() == 4);
    }

    void aNewLibraryKeepsTheRecordWhetherItIsSavedOrNot()
    {
        for (const bool saving : {true, false}) {
            const Desk desk;
            if (!saving) {
                desk.learner->prepareNotToSave()();
            }
            fill(desk, 2);
            desk.learner->setNote(*testing::library().find(kId), "Weights first");
            const auto library = std::make_shared<const app::Library>(testing::library().place());
            desk.learner->prepareToUse(library)();
            const app::Card& card = desk.record().card(*library->find(kId));
            QVERIFY(&desk.learner->library() == library.get() && desk.learner->saving() == saving);
            QVERIFY(card.answers == 2 && card.note == "Weights first");
        }
    }

    void formatOneStillOpens()
    {
        Desk desk;
        desk.learner->prepareToRestore(HEADROOM_TEST_DATA "/progress-v1.sqlite")();
        const app::StudyRecord& record = desk.record();
        const app::Card& card = record.card(*testing::library().find(kId));
        QCOMPARE(record.answers().size(), 4U);
        QVERIFY(card.flagged && card.note == "Weights first" && card.answers == 2 && card.lastDay == day(1));
        QVERIFY((record.goals() == app::Goals{day(30), 45, 80}) && record.formsLeft() == 0);
        QVERIFY(record.exams().at(0).tally().right == 1 && record.exams().at(0).tally().asked == 2);
        QVERIFY(record.openExam() != nullptr && record.openExam()->millisLeft() == 50'000 &&
                record.openExam()->items.at(0).marked);
    }

    void twoHundredKillsLoseNothing()
    {
        Desk desk;
        desk.learner.reset();
        std::mt19937 random(2);
        int midWrite = 0;
        for (int kill = 0; kill < 200; ++kill) {
            QProcess writer;
            writer.start(HEADROOM_STORE_WRITER, {});
            QVERIFY2(writer.waitForReadyRead(60'000), writer.readAllStandardError());
            QThread::usleep(random() % 8000);
            writer.kill();
            QVERIFY(writer.waitForFinished());
            midWrite += QFile::exists(logPath() + "-journal") ? 1 : 0;
            const std::size_t acknowledged = lastAcknowledged(writer.readAllStandardOutput());
            const app::Log log = app::readProfile("Learner");
            QVERIFY(log.answers.size() == acknowledged || log.answers.size() == acknowledged + 1);
            QCOMPARE(log.events.size(), log.answers.size());
            QCOMPARE(log.answers.back().millis + 1, std::ssize(log.answers));
        }
        qInfo("%d kills fell inside a transaction", midWrite);
        QVERIFY(midWrite > 0 && app::Backups(logPath()).newestSound());
    }

    void aSecondInstanceWritesNothing()
    {
        Desk desk;
        fill(desk, 1);
        const QByteArray before = testing::readFile(logPath());
        QTest::qSleep(100); // Longer than the age at which a lock is suspected.
        const testing::Finished second = testing::runProgram(HEADROOM_STORE_WRITER, "");
        VERIFY_CONTAINS(second.err, "in use in another Headroom window");
        QCOMPARE(testing::readFile(logPath()), before);

        desk.learner.reset();
        QVERIFY(!desk.folder.write("data/profile-Learner/progress.sqlite.lock", "").isEmpty());
        desk.reopen();
        QVERIFY(desk.learner->saving());
    }

#ifdef Q_OS_UNIX
    void aFullDiskIsReportedAndLosesNothing()
    {
        Desk desk;
        desk.learner.reset();
        const testing::Finished run = testing::runProgram(HEADROOM_STORE_WRITER, "full");
        VERIFY_CONTAINS(run.err, "Progress cannot be saved");
        desk.reopen();
        QVERIFY(lastAcknowledged(run.out) > 10 && desk.learner->saving());
        QCOMPARE(desk.record().answers().size(), lastAcknowledged(run.out));
    }

    void aReadOnlyFolderIsReported()
    {
        Desk desk;
        fill(desk, 1);
        desk.learner.reset();
        const QString folder = QFileInfo(logPath()).path();
        const QFile::Permissions readOnly = QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther;
        QVERIFY(QFile::setPermissions(desk.folder.path(), readOnly) && QFile::setPermissions(folder, readOnly));
        const testing::Finished run = testing::runProgram(HEADROOM_STORE_WRITER, "guest");
        QVERIFY(QFile::setPermissions(desk.folder.path(), readOnly | QFile::WriteOwner) &&
                QFile::setPermissions(folder, readOnly | QFile::WriteOwner));
        VERIFY_CONTAINS(run.err, "It is read-only");
        QCOMPARE(app::readProfile("Learner").answers.size(), 1U);
    }
#endif

    void anAnswerThatCannotBeStoredIsNotRevealed()
    {
        const Desk desk;
        QVERIFY(execute("CREATE TRIGGER full BEFORE INSERT ON answers BEGIN SELECT RAISE(ABORT, 'disk is full'); END"));
        app::Round round(*desk.learner, {testing::library().find(kId)});
        round.current().choose("int8-weights");
        QVERIFY_THROWS_EXCEPTION(app::StoreError, round.submit());
        QVERIFY(!round.current().revealed() && desk.record().answers().empty());
        QVERIFY(execute("DROP TRIGGER full"));
        round.submit();
        QVERIFY(round.current().revealed());
        QCOMPARE(app::readProfile("Learner", app::LogFile::Choices::With).answers.at(0).chosen, "int8-weights");
    }

    void aTruncatedFileIsKeptAndItsBackupRestored()
    {
        for (const double share : {0.0, 0.001, 0.5, 0.999}) {
            Desk desk;
            fill(desk, 2000);
            desk.learner.reset();
            QVERIFY(QFile::resize(logPath(),
                                  static_cast<qint64>(share * static_cast<double>(QFileInfo(logPath()).size()))));
            const QByteArray damaged = testing::readFile(logPath());
            desk.reopen();
            desk.reopen();
            QVERIFY(problemOf(desk) == Cause::Damaged);
            QVERIFY_THROWS_EXCEPTION(app::StoreError, fill(desk, 1));
            const QString aside =
                desk.learner->prepareToRestore(app::Backups(logPath()).newestSound().value_or(app::Backup()).path)();
            QCOMPARE(desk.record().answers().size(), 2000U);
            QVERIFY(QFile::exists(aside) && testing::readFile(aside) == damaged);
        }
    }

    void aMissingFileIsNoFreshStart()
    {
        Desk desk;
        fill(desk, 1);
        desk.learner.reset();
        QVERIFY(QFile::remove(logPath()));
        desk.reopen();
        QVERIFY(problemOf(desk) == Cause::Damaged);
    }

    void aNewerFileIsLeftUntouched()
    {
        Desk desk;
        fill(desk, 1);
        desk.learner.reset();
        QVERIFY(execute("PRAGMA user_version = 2"));
        const QByteArray before = testing::readFile(logPath());
        desk.reopen();
        QVERIFY(problemOf(desk) == Cause::Newer);
        desk.learner->prepareNotToSave()();
        fill(desk, 1);
        desk.learner.reset();
        QCOMPARE(testing::readFile(logPath()), before);
    }

    void backupsRotate()
    {
        Desk desk;
        for (int session = 0; session < 30; ++session) {
            desk.now.setDate(day(session / 2));
            fill(desk, 1);
            desk.reopen();
            desk.reopen();
        }
        // The last of each of ten days, and the first of today.
        QCOMPARE(QDir(QFileInfo(logPath()).path() + "/backups").entryList(QDir::Files).size(), 11);
        const app::Backup newest = app::Backups(logPath()).newestSound().value_or(app::Backup());
        QVERIFY(newest.answers == 30 && QFile::resize(newest.path, 100));
        QCOMPARE(app::Backups(logPath()).newestSound().value_or(app::Backup()).answers, 29U);
    }

    void profilesAreSeparateAndAnExportMovesBetweenThem()
    {
        const Desk desk;
        fill(desk, 3);
        const QString exported = desk.folder.filePath("mine.sqlite");
        desk.learner->exportProgress(exported);
        VERIFY_CONTAINS(testing::refusal([&] { desk.learner->exportProgress(logPath()); }), "own data folder");
        desk.learner->open(app::checkedNewProfileName(" Zoë & 李 "));
        fill(desk, 1);
        QCOMPARE(app::profileNames(), (QStringList{"Learner", "Zoë & 李"}));
        for (const char* name : {"learner", "../x", "", "a."}) {
            QVERIFY2(!testing::refusal([&] { app::checkedNewProfileName(name); }).isEmpty(), name);
        }
        QVERIFY_THROWS_EXCEPTION(app::StoreError, desk.learner->prepareToRestore(
                                                      desk.folder.write("other.sqlite", QByteArray(9000, 'x')))());
        fill(desk, 1);
        const QString aside = desk.learner->prepareToRestore(exported)();
        QCOMPARE(desk.record().answers().size(), 3U);
        QCOMPARE(app::LogFile(aside).read().answers.size(), 2U);
    }

    void aHistoryReadsAsPeopleSaveIt()
    {
        const auto clean =
            app::parseHistory("time,question,correct,guessed\n2027-03-01T09:30:00,a,1,0\n2027-03-02T09:30:00,b,0,1\n");
        QCOMPARE(clean.at(1).time.day(), day(1));
        QVERIFY(app::parseHistory(
                    "My history\r\n\r\nGuessed; Question ;TIME;Correct;x\r\nTRUE;B;02.03.2027 9:30;FALSE\r\n;;;\r\n"
                    "no;a;1 Mar 2027 09:30:00;1E+00;z\r\n") == clean);
        const auto refusal = [](const char* text) { return testing::refusal([&] { app::parseHistory(text); }); };
        VERIFY_CONTAINS(refusal("time,question,correct\n"), "no header names the column guessed");
        VERIFY_CONTAINS(refusal("time,question,correct,guessed\n3/4/2027,a,1,0"), "line 2, column time");
        VERIFY_CONTAINS(refusal("time,question,correct,guessed\n2027-03-04,a,2,0"), "line 2, column correct");
        VERIFY_CONTAINS(refusal("time,question,correct,guessed,correct\n"), "two columns");
    }
};

QTEST_GUILESS_MAIN(StoreTest)
#include "store_test.moc"
