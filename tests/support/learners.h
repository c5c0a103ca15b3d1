#pragma once

#include "app/bank/bank.h"
#include "app/files.h"
#include "app/study/learner.h"
#include "tests/support/programs.h"

#include <QCoreApplication>

// For tests of the study record.
namespace testing {

inline const app::Library& library()
{
    static const app::Library built(app::kBuiltInBank, QCoreApplication::applicationFilePath() + ".index");
    return built;
}

/// Those whose objective starts so. They are counted in the bank's files, so that adding a question changes no test.
inline int builtInQuestions(const QString& objective = {})
{
    qsizetype count = 0;
    for (const QString& file : app::bankFiles(app::kBuiltInBank)) {
        count += app::toQt(app::readText(file)).count("\nobjective = \"" + objective);
    }
    return static_cast<int>(count);
}

/// Day 0 is 1 March 2027.
inline QDate day(int number)
{
    return QDate(2027, 3, 1).addDays(number);
}

inline app::Answer answer(const std::string& id, int onDay, bool correct, bool guessed = false)
{
    return {app::Moment::of(QDateTime(day(onDay), QTime(12, 0))), id, correct, guessed};
}

/// A learner in a data folder of its own, whose wall clock moves only when it is told to.
struct Desk {
    Desk()
    {
        qputenv("HEADROOM_DATA_DIR", folder.filePath("data").toUtf8());
        reopen();
    }

    void reopen()
    {
        learner.reset();
        learner = std::make_unique<app::Learner>(library(), 1, [this] { return now; });
        learner->open("Learner");
    }

    [[nodiscard]] const app::StudyRecord& record() const { return learner->record(); }

    Folder folder;
    QDateTime now{day(0), QTime(12, 0)};
    std::unique_ptr<app::Learner> learner;
};

} // namespace testing
