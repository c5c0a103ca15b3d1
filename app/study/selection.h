#pragma once

#include "app/study/study_record.h"

// Which questions a round or a list holds. None of these gives a question that is reserved for a mock exam.
namespace app {

struct Filter {
    enum class Status { Any, Unseen, Missed, Flagged, Due };
    enum class Kind { Any, WithLab, Drills };

    const Domain* domain = nullptr;
    std::string objective;
    std::string difficulty;
    Status status = Status::Any;
    Kind kind = Kind::Any;
    const TrapKind* trapKind = nullptr;
    QString words; ///< Each must be in the question, in any letter case.
    QString bank;  ///< One of the user's.
};

/// In the bank's order.
Entries matching(const StudyRecord& record, const Filter& filter, QDate today);

/// Those of `entries` that hold each of the words.
Entries holding(Entries entries, const QString& words);

/// At most `count` of them, shuffled: those missed or due, then the unseen, then those seen longest ago.
Entries mostUseful(const StudyRecord& record, Entries entries, std::size_t count, QDate today, std::uint32_t seed);

/// The same entries, dealt so that the objectives take turns.
Entries acrossObjectives(const Entries& entries);

/// So many questions of each domain, across its objectives: unseen ones, and then those seen longest ago. No drills.
Entries drawByDomain(const StudyRecord& record, const ByDomain<int>& quotas, std::uint32_t seed);

/// What is lacking of two first answers in each domain, so that one which was stopped can be finished.
Entries diagnostic(const StudyRecord& record, std::uint32_t seed);

/// The questions that have an `order`, in that order. They show what the lab does.
Entries tour(const Library& library);

} // namespace app
