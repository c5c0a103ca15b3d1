#include "ui/study/study_screen.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "app/study/wording.h"
#include "ui/lab/lab_panel.h"
#include "ui/study/answer_keys.h"
#include "ui/study/question_tools.h"
#include "ui/study/question_view.h"
#include "ui/study/round_summary.h"
#include "ui/theme/theme.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/page_slot.h"

#include <QKeyEvent>

namespace ui {
namespace {

using app::toQt;

constexpr int kQuestionShare = 42;

QWidget* makeShutLab()
{
    auto* title = new Label("title", StudyScreen::tr("The lab opens when you answer"));
    auto* hint =
        new Label("muted", StudyScreen::tr("Then try each option on the chart, and measure it with real kernels.\n\n"
                                           "Press a letter to choose, and Enter to check.\n"
                                           "Afterwards, the same letter tries that option."));
    title->setAlignment(Qt::AlignCenter);
    hint->setAlignment(Qt::AlignCenter);
    return makeFrame("card", column({nullptr, title, hint, nullptr}), 2);
}

} // namespace

StudyScreen::StudyScreen(app::Learner& learner, app::LocalGpus& gpus)
    : m_learner(&learner),
      m_gpus(&gpus),
      m_banner(new Banner("studyMessage")),
      m_place(new Label("small", {}, "place")),
      m_tools(new QuestionTools(learner, m_banner)),
      m_stop(makeButton(tr("End"), "stop", "quiet")),
      m_slot(new PageSlot),
      m_result(new Label("strong", {}, "result")),
      m_hint(new Label("small", {}, "nextStep")),
      m_guessed(makeButton(tr("I guessed"), "guessed", "chip")),
      m_retry(makeButton({}, "retry")),
      m_back(makeButton(tr("Back"), "back", "quiet")),
      m_advance(makeButton({}, "advance", "primary")),
      m_left(makeFrame(
          "card",
          column({row({{m_place, 1}, m_tools, m_stop}, 0.1),
                  {m_slot, 1},
                  m_banner,
                  row({{makeGroup(column({m_result, m_hint}, 0)), 1}, m_guessed, m_retry, m_back, m_advance})},
                 0.6),
          1.1)),
      m_shutLab(makeShutLab())
{
    setObjectName("study");
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_slot);
    for (Label* label : {m_place, m_result, m_hint}) {
        label->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    }
    m_left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_shutLab->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(row({{m_left, kQuestionShare}, {m_shutLab, 100 - kQuestionShare}}, 0.8));

    m_stop->setAccessibleName(tr("End the round"));
    m_guessed->setCheckable(true);
    setShortcut(m_guessed, Qt::CTRL | Qt::Key_G);
    m_advance->installEventFilter(this);
    connect(m_advance, &QPushButton::clicked, this, &StudyScreen::advance);
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_round->position() - (m_view ? 1 : 0)); });
    connect(m_stop, &QPushButton::clicked, this, &StudyScreen::stop);
    connect(m_guessed, &QPushButton::clicked, this, [this](bool guessed) { m_round->current().setGuessed(guessed); });
    connect(m_retry, &QPushButton::clicked, this, [this] { start(m_round->misses(), app::Mode::Retry); });
    connect(m_tools, &QuestionTools::noteChanged, this, &StudyScreen::showQuestion);
    connect(&learner, &app::Learner::replaced, this, [this] {
        m_view.clear();
        m_round.reset();
        m_slot->setPage(new QWidget);
    });
}

void StudyScreen::start(const app::Entries& entries, app::Mode mode)
{
    m_round = std::make_unique<app::Round>(*m_learner, entries, mode);
    m_reviewing = false;
    showQuestion();
}

void StudyScreen::review(const app::Exam& exam, const app::Entry& first)
{
    m_round = std::make_unique<app::Round>(*m_learner, exam);
    m_reviewing = true;
    m_round->goTo(first);
    showQuestion();
}

LabPanel* StudyScreen::openLab() const
{
    return m_lab != nullptr && !m_lab->isHidden() ? m_lab : nullptr;
}

const app::Question* StudyScreen::question() const
{
    return m_view ? &m_round->current().question() : nullptr;
}

void StudyScreen::goTo(std::size_t position)
{
    m_round->goTo(position);
    showQuestion();
}

void StudyScreen::showQuestion()
{
    const app::Attempt& attempt = m_round->current();
    const app::Question& question = attempt.question();
    const app::StudyRecord& record = m_learner->record();
    const app::Entry* twin = record.library().find(question.twin);
    setFocus();
    m_view =
        new QuestionView(attempt, twin != nullptr && !record.reserved(*twin), toQt(record.card(m_round->entry()).note));
    m_slot->setPage(m_view);
    connect(m_view, &QuestionView::chosen, this, &StudyScreen::choose);
    connect(m_view, &QuestionView::struck, this, &StudyScreen::strike);
    connect(m_view, &QuestionView::tried, this, &StudyScreen::choose);
    connect(m_view, &QuestionView::triedKeys, this,
            [this, &question] { tryOut(app::withAllKeys(question), QuestionView::keysName(question)); });
    connect(m_view, &QuestionView::measureRequested, this, [this] { m_lab->measure(); });
    connect(m_view, &QuestionView::twinRequested, this, [this, twin] {
        m_round->goTo(*twin);
        showQuestion();
    });
    m_place->setPlain(
        tr("%1 of %2 · %3").arg(m_round->position() + 1).arg(m_round->size()).arg(toQt(app::topicOf(question))));
    m_tools->setEntry(&m_round->entry());
    showLab(question.situation ? &*question.situation : nullptr, attempt.revealed());
    refreshFooter();
}

void StudyScreen::showSummary()
{
    auto* summary = new RoundSummary(*m_round);
    connect(summary, &RoundSummary::reviewRequested, this, &StudyScreen::goTo);
    setFocus();
    m_view.clear();
    m_slot->setPage(summary);
    m_place->setPlain(tr("The end of the round"));
    m_tools->setEntry(nullptr);
    showLab(nullptr, false);
    refreshFooter();
}

void StudyScreen::showLab(const app::Situation* situation, bool open)
{
    if (situation != nullptr && open && m_lab == nullptr) {
        m_lab = new LabPanel(*m_gpus, "studyLab");
        m_lab->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        qobject_cast<QBoxLayout*>(layout())->addWidget(m_lab, 100 - kQuestionShare);
        connect(&m_lab->session(), &app::LabSession::changed, this, [this] {
            if (m_view) {
                m_view->showTrial(m_lab->session().name());
            }
        });
    }
    if (m_lab != nullptr) {
        m_lab->setVisible(false);
    }
    m_besideLab = situation != nullptr;
    limitWidth();
    m_shutLab->setVisible(situation != nullptr && !open);
    if (situation != nullptr && open) {
        m_lab->openSituation(*situation);
        m_lab->show();
    }
}

void StudyScreen::limitWidth()
{
    // A question with no scenario has the window to itself, at a line length that still reads well.
    m_left->setMaximumWidth(m_besideLab ? QWIDGETSIZE_MAX : em(60));
}

void StudyScreen::refreshFooter()
{
    const app::Attempt& attempt = m_round->current();
    const bool asking = !m_view.isNull() && !attempt.revealed();
    const std::size_t misses = m_view ? 0 : m_round->misses().size();
    m_stop->setVisible(!m_view.isNull());
    m_guessed->setVisible(asking);
    m_guessed->setChecked(attempt.guessed());
    m_retry->setVisible(misses > 0);
    m_retry->setText(misses == 1 ? tr("Retry the miss") : tr("Retry the %1 misses").arg(misses));
    m_back->setVisible(m_round->position() > 0 || m_view.isNull());
    m_advance->setEnabled(!asking || attempt.stillToChoose() == 0);
    m_result->setTone(sim::Tone::Plain);
    if (!m_view) {
        m_result->setPlain(QString());
        m_hint->setPlain(QString());
        m_advance->setText(tr("Done"));
    } else if (asking) {
        m_result->setPlain(QuestionView::choiceHint(attempt));
        m_hint->setPlain(m_besideLab ? QString() : tr("Press a letter to choose, and Enter to check."));
        m_advance->setText(tr("Check answer"));
    } else {
        m_result->setPlain(QuestionView::resultOf(attempt));
        m_result->setTone(attempt.right() ? sim::Tone::Good : sim::Tone::Bad);
        m_hint->setPlain(app::nextReview(m_learner->record(), m_round->entry(), m_learner->today()));
        m_advance->setText(next() ? tr("Next") : tr("Finish"));
    }
    for (Label* label : {m_result, m_hint}) {
        label->setVisible(!label->plain().isEmpty());
    }
}

void StudyScreen::choose(std::size_t index)
{
    app::Attempt& attempt = m_round->current();
    const app::Option& option = attempt.question().options.at(index);
    if (attempt.revealed()) {
        tryOut(option.after, QuestionView::trialName(index));
        return;
    }
    attempt.choose(option.id);
    m_view->showChoice(attempt);
    refreshFooter();
}

void StudyScreen::strike(std::size_t index)
{
    if (app::Attempt& attempt = m_round->current(); !attempt.revealed()) {
        attempt.strike(attempt.question().options.at(index).id);
        m_view->showChoice(attempt);
        refreshFooter();
    }
}

void StudyScreen::tryOut(const std::optional<sim::Scenario>& scenario, const QString& name)
{
    if (scenario) {
        m_lab->tryOut(*scenario, name);
    }
}

std::optional<std::size_t> StudyScreen::next() const
{
    const std::size_t following = m_round->position() + 1;
    return m_reviewing && following < m_round->size() ? following : m_round->nextOpen();
}

void StudyScreen::advance()
{
    if (!m_view) {
        leave();
    } else if (!m_round->current().revealed()) {
        if (m_banner->attempt([this] { m_round->submit(); }, tr("Your answer is not stored yet. "))) {
            showQuestion();
        }
    } else if (const auto position = next()) {
        goTo(*position);
    } else {
        stop();
    }
}

void StudyScreen::stop()
{
    m_reviewing || !m_round->answered(0) ? leave() : showSummary();
}

void StudyScreen::leave()
{
    m_view.clear();
    m_slot->setPage(new QWidget);
    m_round.reset();
    emit closed();
}

void StudyScreen::keyPressEvent(QKeyEvent* event)
{
    if (const auto key = m_view ? optionKey(*event, m_round->current().question().options.size()) : std::nullopt) {
        key->strikes ? strike(key->index) : choose(key->index);
    } else {
        event->setAccepted(m_round && (pressOnEnter(*event, *m_left) || scrollOnKey(*event, *m_left)));
    }
}

void StudyScreen::changeEvent(QEvent* event)
{
    // The text size follows the window's.
    if (event->type() == QEvent::StyleChange) {
        limitWidth();
    }
    QWidget::changeEvent(event);
}

bool StudyScreen::eventFilter(QObject* watched, QEvent* event)
{
    // The second half of a double click on "Check answer" would land on "Next".
    return event->type() == QEvent::MouseButtonDblClick || QWidget::eventFilter(watched, event);
}

} // namespace ui
