#include "ui/lessons/follow_view.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "ui/lab/lab_panel.h"
#include "ui/lessons/sheet_view.h"
#include "ui/present/slider_slot.h"
#include "ui/study/answer_keys.h"
#include "ui/study/question_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/page_slot.h"

#include <QKeyEvent>

namespace ui {

using app::toQt;

FollowView::FollowView(app::Learner& learner, const app::Lesson& lesson, app::LocalGpus& gpus)
    : m_study(learner, lesson, gpus.setup()),
      m_title(toQt(lesson.title)),
      m_gpus(&gpus),
      m_banner(new Banner("followMessage")),
      m_place(new Label("small", {}, "place")),
      m_slot(new PageSlot),
      m_result(new Label("strong", {}, "result")),
      m_guessed(makeButton(tr("I guessed"), "guessed", "chip")),
      m_skip(makeButton(tr("Skip"), "skip", "quiet")),
      m_back(makeButton(tr("Back"), "back", "quiet")),
      m_advance(makeButton({}, "advance", "primary"))
{
    setObjectName("follow");
    setFocusPolicy(Qt::ClickFocus);
    app::Presentation* shown = &m_study.presentation();
    QPushButton* stop = makeButton(tr("End"), "stop", "quiet");
    m_place->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_result->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_guessed->setCheckable(true);
    setShortcut(m_guessed, Qt::CTRL | Qt::Key_G);
    m_advance->installEventFilter(this);
    m_card = makeFrame("card",
                       column({row({{m_place, 1}, stop}),
                               {m_slot, 1},
                               new SliderSlot(*shown),
                               m_banner,
                               row({{m_result, 1}, m_guessed, m_skip, m_back, m_advance})},
                              0.6),
                       1.1);
    m_card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(row({{m_card, 42}}, 0.8));

    connect(stop, &QPushButton::clicked, this, &FollowView::closed);
    connect(m_advance, &QPushButton::clicked, this, &FollowView::advance);
    connect(m_back, &QPushButton::clicked, this, [this, shown] {
        setFocus();
        shown->back();
    });
    connect(m_skip, &QPushButton::clicked, shown, &app::Presentation::next);
    connect(m_guessed, &QPushButton::clicked, this, [this](bool guessed) { m_study.attempt()->setGuessed(guessed); });
    connect(shown, &app::Presentation::moved, this, &FollowView::showStep);
    connect(shown, &app::Presentation::changed, this, &FollowView::refresh);
    showStep();
    refresh();
}

void FollowView::showStep()
{
    setFocus();
    m_banner->hide();
    m_question.clear();
    m_sheet.clear();
    if (const app::Attempt* attempt = m_study.attempt()) {
        showQuestion(*attempt);
        return;
    }
    m_sheet = new SheetView("sheet", 1.25);
    m_slot->setPage(makeScroller(column({m_sheet.data(), nullptr})));
    if (m_study.presentation().phase() == app::Phase::Result) {
        m_sheet->growth().start();
    }
    showLab(nullptr);
}

void FollowView::showQuestion(const app::Attempt& attempt)
{
    const app::Question& question = attempt.question();
    m_question = new QuestionView(attempt);
    m_question->showChoice(attempt);
    m_slot->setPage(m_question);
    connect(m_question, &QuestionView::chosen, this, [this](std::size_t index) { choose(index, false); });
    connect(m_question, &QuestionView::tried, this, [this](std::size_t index) { choose(index, false); });
    connect(m_question, &QuestionView::struck, this, [this](std::size_t index) { choose(index, true); });
    connect(m_question, &QuestionView::measureRequested, this, [this] { m_lab->measure(); });
    connect(m_question, &QuestionView::triedKeys, this, [this, &question] {
        if (const auto together = app::withAllKeys(question)) {
            m_lab->tryOut(*together, QuestionView::keysName(question));
        }
    });
    showLab(attempt.revealed() && question.situation ? &*question.situation : nullptr);
}

void FollowView::showLab(const app::Situation* situation)
{
    if (situation != nullptr && m_lab == nullptr) {
        m_lab = new LabPanel(*m_gpus, "lessonLab");
        m_lab->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        qobject_cast<QBoxLayout*>(layout())->addWidget(m_lab, 58);
        connect(&m_lab->session(), &app::LabSession::changed, this, [this] {
            if (m_question) {
                m_question->showTrial(m_lab->session().name());
            }
        });
    }
    if (situation != nullptr) {
        m_lab->openSituation(*situation);
    }
    if (m_lab != nullptr) {
        m_lab->setVisible(situation != nullptr);
    }
    m_card->setMaximumWidth(situation != nullptr ? QWIDGETSIZE_MAX : em(60));
}

void FollowView::refresh()
{
    const app::Presentation& shown = m_study.presentation();
    const app::Attempt* attempt = m_study.attempt();
    const bool asking = attempt != nullptr && !attempt->revealed();
    m_place->setPlain(toQt(shown.placeText()) + " · " + m_title);
    m_back->setVisible(!shown.atStart());
    m_skip->setVisible(asking && !shown.atEnd());
    m_guessed->setVisible(asking);
    m_guessed->setChecked(asking && attempt->guessed());
    m_advance->setEnabled(!asking || attempt->stillToChoose() == 0);
    m_advance->setText(shown.atEnd() ? tr("Finish") : tr("Next"));
    m_result->setTone(sim::Tone::Plain);
    m_result->setPlain(QString());
    if (asking) {
        m_result->setPlain(QuestionView::choiceHint(*attempt));
        m_advance->setText(tr("Check answer"));
    } else if (attempt != nullptr) {
        m_result->setPlain(QuestionView::resultOf(*attempt));
        m_result->setTone(attempt->right() ? sim::Tone::Good : sim::Tone::Bad);
    } else if (m_sheet) {
        m_sheet->showSlide(shown.slide());
        if (shown.phase() == app::Phase::Ask) {
            m_result->setPlain(tr("Make your prediction first."));
            m_advance->setText(tr("See it"));
        } else if (shown.phase() == app::Phase::Try) {
            m_advance->setText(tr("See a solution"));
        }
    }
}

void FollowView::choose(std::size_t index, bool strikes)
{
    app::Attempt& attempt = *m_study.attempt();
    const app::Option& option = attempt.question().options.at(index);
    if (!attempt.revealed()) {
        strikes ? attempt.strike(option.id) : attempt.choose(option.id);
        m_question->showChoice(attempt);
        refresh();
    } else if (option.after && !strikes) {
        m_lab->tryOut(*option.after, QuestionView::trialName(index));
    }
}

void FollowView::advance()
{
    setFocus(); // A value that is being typed belongs to this step.
    if (const app::Attempt* attempt = m_study.attempt(); attempt != nullptr && !attempt->revealed()) {
        if (m_banner->attempt([this] { m_study.submit(); }, tr("Your answer is not stored yet. "))) {
            showStep();
            refresh();
        }
    } else if (m_study.presentation().atEnd()) {
        emit closed();
    } else {
        m_study.presentation().next();
    }
}

void FollowView::keyPressEvent(QKeyEvent* event)
{
    if (const auto key = optionKey(*event, m_study.presentation().step().question.options.size())) {
        choose(key->index, key->strikes);
    } else {
        event->setAccepted(pressOnEnter(*event, *m_card));
    }
}

bool FollowView::eventFilter(QObject* watched, QEvent* event)
{
    // The second half of a double click on "Check answer" would land on "Next".
    return event->type() == QEvent::MouseButtonDblClick || QWidget::eventFilter(watched, event);
}

} // namespace ui
