#include "ui/exam/sitting_view.h"

#include "app/files.h"
#include "app/study/wording.h"
#include "sim/text.h"
#include "ui/study/answer_keys.h"
#include "ui/study/question_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/page_slot.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QTimer>

namespace ui {

using app::toQt;

SittingView::SittingView(app::Learner& learner)
    : m_sitting(learner),
      m_banner(new Banner("examMessage")),
      m_place(makeTag("small", {}, "place")),
      m_slot(new PageSlot),
      m_hint(makeTag("strong", {}, "hint")),
      m_mark(makeButton(tr("★ Mark for review"), "markForReview", "chip")),
      m_previous(makeButton(tr("Previous"), "previous", "quiet")),
      m_next(makeButton(tr("Next"), "next", "primary")),
      m_clock(makeTag("hero", {}, "clock")),
      m_tally(new Label("small", {}, "tally"))
{
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_slot);
    m_mark->setCheckable(true);
    setShortcut(m_mark, Qt::CTRL | Qt::Key_M);
    connect(m_mark, &QPushButton::clicked, this, [this](bool marked) {
        m_banner->attempt([&] { m_sitting.setMarked(marked); });
        refresh();
    });
    connect(m_previous, &QPushButton::clicked, this, [this] { goTo(m_sitting.exam().position - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] {
        const app::Exam& exam = m_sitting.exam();
        exam.position + 1 < exam.items.size() ? goTo(exam.position + 1) : askToFinish();
    });
    Label* keys = makeTag("small", tr("A letter chooses; Left and Right change the question"));
    QFrame* paper = makeFrame(
        "card",
        column(
            {row({m_place, nullptr, keys}), m_banner, {m_slot, 1}, row({m_mark, m_hint, nullptr, m_previous, m_next})},
            0.6),
        1.1);
    setLayout(centred(row({{paper, 1}, makeSide()}, 0.8), 76));
    auto* timer = new QTimer(this);
    timer->callOnTimeout(this, &SittingView::tick);
    timer->start(std::chrono::milliseconds(250));
    showQuestion();
}

QWidget* SittingView::makeSide()
{
    constexpr int kColumns = 5;
    auto* grid = new QGridLayout;
    grid->setSpacing(em(0.3));
    for (int item = 0; item < std::ssize(m_sitting.exam().items); ++item) {
        QPushButton* square = m_squares.emplace_back(makeButton({}, "square", "square"));
        square->setCheckable(true);
        connect(square, &QPushButton::clicked, this, [this, item] { goTo(item); });
        grid->addWidget(square, item / kColumns, item % kColumns);
    }
    QPushButton* finish = makeButton(tr("Finish the exam"), "finish");
    connect(finish, &QPushButton::clicked, this, &SittingView::askToFinish);
    return makeFrame("card", column({captioned(tr("Time left"), m_clock), finish, grid, m_tally, nullptr}, 0.7), 1.1);
}

void SittingView::goTo(std::size_t position)
{
    m_banner->attempt([&] { m_sitting.goTo(position); });
    showQuestion();
}

void SittingView::showQuestion()
{
    setFocus();
    if (const app::Attempt* attempt = m_sitting.attempt()) {
        m_view = new QuestionView(*attempt);
        connect(m_view, &QuestionView::chosen, this, [this](std::size_t index) { pick(index, false); });
        connect(m_view, &QuestionView::struck, this, [this](std::size_t index) { pick(index, true); });
        m_slot->setPage(m_view);
    } else {
        m_view.clear();
        m_slot->setPage(
            new Label("muted", tr("This question has left the bank since the exam began. It will not be counted.")));
    }
    refresh();
}

void SittingView::pick(std::size_t index, bool strikes)
{
    const std::string id = m_sitting.attempt()->question().options.at(index).id;
    m_banner->attempt([&] { strikes ? m_sitting.strike(id) : m_sitting.choose(id); });
    m_view->showChoice(*m_sitting.attempt());
    refresh();
}

void SittingView::refresh()
{
    const app::Exam& exam = m_sitting.exam();
    for (std::size_t item = 0; item < m_squares.size(); ++item) {
        const bool answered = m_sitting.answered(item);
        const bool marked = exam.items[item].marked;
        QPushButton* square = m_squares[item];
        square->setText(QString::number(item + 1) + (marked ? "★" : ""));
        square->setChecked(item == exam.position);
        square->setAccessibleName(tr("Question %1, %2%3")
                                      .arg(item + 1)
                                      .arg(answered ? tr("answered") : tr("unanswered"), marked ? tr(", marked") : ""));
        setStyleProperty(square, "answered", answered);
    }
    m_place->setPlain(tr("Question %1 of %2").arg(exam.position + 1).arg(exam.items.size()));
    m_hint->setPlain(m_view ? QuestionView::choiceHint(*m_sitting.attempt()) : QString());
    m_mark->setChecked(exam.items[exam.position].marked);
    m_previous->setEnabled(exam.position > 0);
    m_next->setText(exam.position + 1 < exam.items.size() ? tr("Next") : tr("Finish"));
    m_tally->setPlain(tr("%1 unanswered").arg(m_sitting.unanswered()));
    m_clock->setPlain(app::clockTime(exam.millisLeft()));
}

void SittingView::tick()
{
    constexpr std::int64_t kLastMinutes = 5 * std::int64_t{60'000};
    if (m_over) {
        return;
    }
    try {
        m_sitting.tick();
    } catch (const app::StoreError& error) {
        m_banner->say(error.what());
    }
    const std::int64_t left = m_sitting.exam().millisLeft();
    m_clock->setPlain(app::clockTime(left));
    m_clock->setTone(left <= kLastMinutes ? sim::Tone::Bad : sim::Tone::Plain);
    if (left == 0) {
        finish();
    }
}

void SittingView::askToFinish()
{
    const auto marked = std::ranges::count(m_sitting.exam().items, true, &app::ExamItem::marked);
    QString text = tr("Finish the exam? You cannot change your answers afterwards.");
    if (const int open = m_sitting.unanswered(); m_sitting.untouched()) {
        text = tr("Nothing is answered, so finishing now leaves no result.");
    } else if (open > 0) {
        text += "\n\n" + tr("%1 will count as wrong.").arg(toQt(sim::counted(open, "unanswered question")));
    }
    if (marked > 0) {
        text += "\n\n" + tr("You marked %1 for review.").arg(toQt(sim::counted(marked, "question")));
    }
    confirm(this, text, tr("Finish"), [this] { finish(); });
}

void SittingView::finish()
{
    if (!std::exchange(m_over, true)) {
        m_over = m_banner->attempt([this] { m_sitting.finish(); });
    }
    // Time may run out behind the question whether to finish.
    if (auto* dialog = findChild<Dialog*>(); dialog != nullptr && m_over) {
        dialog->reject();
    }
}

void SittingView::pause()
{
    if (!m_over) {
        m_banner->attempt([this] { m_sitting.pause(); });
    }
}

void SittingView::keyPressEvent(QKeyEvent* event)
{
    const auto key = m_view ? optionKey(*event, m_sitting.attempt()->question().options.size()) : std::nullopt;
    if (key) {
        pick(key->index, key->strikes);
    } else if (event->key() == Qt::Key_Left && !event->isAutoRepeat()) {
        m_previous->click();
    } else if (event->key() == Qt::Key_Right && !event->isAutoRepeat()) {
        goTo(m_sitting.exam().position + 1);
    } else {
        event->setAccepted(pressOnEnter(*event, *this));
    }
}

} // namespace ui
