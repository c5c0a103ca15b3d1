#pragma once

#include "app/bank/library.h"
#include "app/study/exam.h"
#include "app/study/fsrs.h"
#include "app/study/readiness.h"

#include <map>

namespace app {

/// The kinds of `Event`. They are stored, so they never change.
namespace event {
inline constexpr QLatin1String kFlag("flag");
inline constexpr QLatin1String kNote("note");
inline constexpr QLatin1String kGoals("goals");
inline constexpr QLatin1String kRelease("release-forms");
inline constexpr QLatin1String kExamStart("exam-start");
inline constexpr QLatin1String kExamStep("exam-step");
inline constexpr QLatin1String kExamEnd("exam-end");
inline constexpr QLatin1String kExamCancel("exam-cancel");
} // namespace event

struct Goals {
    QDate examDay; ///< Null if there is none.
    int minutesADay = 30;
    int targetPercent = 75;

    bool operator==(const Goals&) const = default;
    [[nodiscard]] QJsonObject toJson() const;
};

/// One learner's standing with one question or drill.
struct Card {
    std::optional<fsrs::Memory> memory;
    QDate firstDay;
    QDate lastDay;
    int answers = 0; ///< Retries aside.
    int wrong = 0;
    bool missed = false; ///< The last answer was wrong, or a guess.
    bool flagged = false;
    std::string note;

    [[nodiscard]] bool seen() const { return memory.has_value(); }
};

/// All that follows from a log. It reads and writes no file.
class StudyRecord {
public:
    explicit StudyRecord(const Library& library, Log log = {});

    void add(Log more);

    [[nodiscard]] const Library& library() const { return *m_library; }
    [[nodiscard]] const Log& log() const { return m_log; }
    /// Those to questions that have left the bank too.
    [[nodiscard]] const std::vector<Answer>& answers() const { return m_log.answers; }
    [[nodiscard]] const Card& card(const Entry& entry) const { return m_cards[m_library->indexOf(entry)]; }
    [[nodiscard]] const Goals& goals() const { return m_goals; }
    [[nodiscard]] const ReadinessFilter& evidence() const { return m_evidence; }
    /// At the end of each day on which new questions were answered.
    [[nodiscard]] const std::map<QDate, Readiness>& readinessByDay() const { return m_readinessByDay; }

    /// Oldest first. Only the last may be unfinished.
    [[nodiscard]] const std::vector<Exam>& exams() const { return m_exams; }
    [[nodiscard]] const Exam* openExam() const
    {
        return m_exams.empty() || m_exams.back().ended ? nullptr : &m_exams.back();
    }
    [[nodiscard]] const std::vector<Entries>& forms() const { return m_forms; }
    /// The number of the first form that is still reserved; 0 if none is.
    [[nodiscard]] int nextForm() const;
    [[nodiscard]] int formsLeft() const { return static_cast<int>(m_reservedForms.size()); }
    /// It is kept out of practice for a mock exam.
    [[nodiscard]] bool reserved(const Entry& entry) const;

private:
    void apply(const Answer& answer, const Entry* entry);
    void apply(const Event& event);
    void applyToExam(const Event& event);

    const Library* m_library;
    Log m_log;
    std::vector<Card> m_cards;
    Goals m_goals;
    ReadinessFilter m_evidence;
    std::map<QDate, Readiness> m_readinessByDay;
    std::vector<Exam> m_exams;
    std::vector<Entries> m_forms;
    std::vector<int> m_formOf; ///< For each entry; 0 if it is in none.
    std::set<int> m_reservedForms;
};

} // namespace app
