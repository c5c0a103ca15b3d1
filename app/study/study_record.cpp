#include "app/study/study_record.h"

#include "app/study/exam_paper.h"

#include <algorithm>
#include <ranges>

namespace app {
namespace {

template <typename Item>
void moveOnto(std::vector<Item>& all, std::vector<Item> more)
{
    if (all.empty()) {
        all = std::move(more);
    } else {
        all.append_range(more | std::views::as_rvalue);
    }
}

} // namespace

QJsonObject Goals::toJson() const
{
    return {{"exam", examDay.toString(Qt::ISODate)}, {"minutes", minutesADay}, {"target", targetPercent}};
}

StudyRecord::StudyRecord(const Library& library, Log log)
    : m_library(&library), m_cards(library.entries().size()), m_forms(reservedForms(library)), m_formOf(m_cards.size())
{
    for (int form = 1; form <= std::ssize(m_forms); ++form) {
        m_reservedForms.insert(form);
        for (const Entry* entry : m_forms[form - 1]) {
            m_formOf[library.indexOf(*entry)] = form;
        }
    }
    add(std::move(log));
}

void StudyRecord::add(Log more)
{
    for (const Event& event : more.events) {
        apply(event);
    }
    // In a pass of their own, the look-ups find the library's ids in the processor's cache.
    auto entries = more.answers |
                   std::views::transform([&](const Answer& answer) { return m_library->find(answer.question); }) |
                   std::ranges::to<Entries>();
    auto entry = entries.begin();
    for (auto answer = more.answers.begin(); answer != more.answers.end();) {
        const QDate day = answer->time.day();
        const int before = m_evidence.answers();
        for (; answer != more.answers.end() && answer->time.day() == day; ++answer) {
            apply(*answer, *entry++);
        }
        if (const auto readiness = m_evidence.answers() > before ? m_evidence.readiness(day) : std::nullopt) {
            m_readinessByDay[day] = *readiness;
        }
    }
    moveOnto(m_log.answers, std::move(more.answers));
    moveOnto(m_log.events, std::move(more.events));
}

void StudyRecord::apply(const Answer& answer, const Entry* entry)
{
    if (entry == nullptr || answer.mode == Mode::Retry) {
        return;
    }
    Card& card = m_cards[m_library->indexOf(*entry)];
    const QDate day = answer.time.day();
    if (!card.seen()) {
        card.firstDay = day;
    }
    // Only a first answer says how the learner does on what is unseen.
    if (!card.seen() && entry->drill == nullptr && entry->domain != nullptr && answer.mode != Mode::Blank) {
        const int ease = (entry->difficulty == "easy" ? 1 : 0) - (entry->difficulty == "hard" ? 1 : 0);
        m_evidence.add(*entry->domain, ease, answer.correct, day);
    }
    card.missed = !answer.correct || answer.guessed;
    card.memory = fsrs::reviewed(card.memory, card.missed ? fsrs::Rating::Again : fsrs::Rating::Good,
                                 std::max<qint64>(0, card.lastDay.daysTo(day)));
    card.lastDay = day;
    ++card.answers;
    card.wrong += answer.correct || answer.mode == Mode::Blank ? 0 : 1;
}

void StudyRecord::apply(const Event& event)
{
    const QJsonObject& data = event.data;
    if (event.kind == event::kGoals) {
        m_goals = {QDate::fromString(data["exam"].toString(), Qt::ISODate), data["minutes"].toInt(),
                   data["target"].toInt()};
    } else if (event.kind == event::kRelease) {
        m_reservedForms.clear();
    } else if (event.kind != event::kFlag && event.kind != event::kNote) {
        applyToExam(event);
    } else if (const Entry* entry = m_library->find(data["question"].toString().toStdString())) {
        Card& card = m_cards[m_library->indexOf(*entry)];
        if (event.kind == event::kFlag) {
            card.flagged = data["on"].toBool();
        } else {
            card.note = data["text"].toString().toStdString();
        }
    }
}

void StudyRecord::applyToExam(const Event& event)
{
    if (openExam() == nullptr) {
        if (event.kind == event::kExamStart && !Exam::started(event.data).items.empty()) {
            m_exams.push_back(Exam::started(event.data));
        }
    } else if (event.kind == event::kExamStep) {
        m_exams.back().applyStep(event.data);
    } else if (event.kind == event::kExamEnd) {
        m_exams.back().applyEnd(event.data, event.time);
        m_reservedForms.erase(m_exams.back().form);
    } else if (event.kind == event::kExamCancel) {
        m_exams.pop_back();
    }
}

int StudyRecord::nextForm() const
{
    return m_reservedForms.empty() ? 0 : *m_reservedForms.begin();
}

bool StudyRecord::reserved(const Entry& entry) const
{
    // A change to the bank may move a question that has been seen into a form. It stays in review.
    return m_reservedForms.contains(m_formOf[m_library->indexOf(entry)]) && !card(entry).seen();
}

} // namespace app
