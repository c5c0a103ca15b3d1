#include "ui/study/study_screen.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "sim/text.h"
#include "ui/lab/lab_panel.h"
#include "ui/study/option_card.h"
#include "ui/study/question_view.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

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

QString resultOf(const app::Attempt& attempt)
{
    if (attempt.right()) {
        return StudyScreen::tr("✓ Right");
    }
    std::vector<std::string> letters;
    const std::vector<app::Option>& options = attempt.question().options;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (options[index].correct) {
            letters.push_back(QString(OptionCard::letter(index)).toStdString());
        }
    }
    return StudyScreen::tr("✗ Wrong: the answer is %1").arg(toQt(sim::listed(letters, "and")));
}

} // namespace

StudyScreen::StudyScreen(std::vector<app::Question> questions, std::uint32_t seed, app::LocalGpus& gpus)
    : m_questions(std::move(questions)),
      m_seed(seed),
      m_round(m_questions, seed),
      m_gpus(&gpus),
      m_place(new Label("small", {}, "place")),
      m_result(new Label("strong", {}, "result")),
      m_back(makeButton(tr("Back"), "back", "quiet")),
      m_advance(makeButton({}, "advance", "primary")),
      m_pageSlot(column({})),
      m_left(makeFrame("card", column({m_place, {m_pageSlot, 1}, row({{m_result, 1}, m_back, m_advance})}, 0.6), 1.1)),
      m_shutLab(makeShutLab())
{
    setObjectName("study");
    setFocusPolicy(Qt::ClickFocus);
    m_result->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_shutLab->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(row({{m_left, kQuestionShare}, {m_shutLab, 100 - kQuestionShare}}, 0.8));
    m_advance->installEventFilter(this);
    connect(m_advance, &QPushButton::clicked, this, &StudyScreen::advance);
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_round.position() - (m_view ? 1 : 0)); });
    showQuestion();
}

LabPanel* StudyScreen::openLab() const
{
    return m_lab != nullptr && !m_lab->isHidden() ? m_lab : nullptr;
}

void StudyScreen::goTo(std::size_t position)
{
    m_round.goTo(position);
    showQuestion();
}

void StudyScreen::showQuestion()
{
    const app::Attempt& attempt = m_round.current();
    const app::Question& question = attempt.question();
    const auto twin = m_round.find(question.twin);
    auto* view = new QuestionView(attempt, twin.has_value());
    setPage(view);
    m_view = view;
    connect(view, &QuestionView::chosen, this, &StudyScreen::choose);
    connect(view, &QuestionView::tried, this, &StudyScreen::choose);
    connect(view, &QuestionView::triedKeys, this,
            [this, &question] { tryOut(app::withAllKeys(question), QuestionView::keysName(question)); });
    connect(view, &QuestionView::measureRequested, this, [this] { m_lab->measure(); });
    connect(view, &QuestionView::twinRequested, this, [this, twin] { goTo(twin.value_or(0)); });

    m_place->setPlain(tr("%1 · %2 of %3")
                          .arg(toQt(question.domain->name))
                          .arg(m_round.position() + 1)
                          .arg(m_round.attempts().size()));
    showLab(attempt.revealed() && question.situation ? &*question.situation : nullptr);
    refreshFooter();
}

void StudyScreen::showSummary()
{
    const std::vector<app::Attempt>& attempts = m_round.attempts();
    QBoxLayout* list = column(
        {new Label("title", tr("%1 of %2 right").arg(m_round.rightAnswers()).arg(attempts.size()), "score")}, 0.8);
    for (std::size_t position = 0; position < attempts.size(); ++position) {
        const app::Attempt& attempt = attempts[position];
        Label* mark = makeTag("strong", tr("%1 Question %2").arg(attempt.right() ? "✓" : "✗").arg(position + 1));
        mark->setTone(attempt.right() ? sim::Tone::Good : sim::Tone::Bad);
        QPushButton* review = makeButton(tr("Review"), "review", "quiet");
        connect(review, &QPushButton::clicked, this, [this, position] { goTo(position); });
        auto* trap = new Label("body", tr("The trap: %1").arg(toQt(attempt.question().trap)));
        list->addWidget(makeFrame("inset", column({row({mark, nullptr, review}), trap}, 0.1), 0.8));
    }
    list->addStretch();
    setPage(makeScroller(list));
    m_place->setPlain(tr("The end of the round"));
    refreshFooter();
}

void StudyScreen::setPage(QWidget* page)
{
    setFocus();
    m_view.clear();
    if (QWidget* old = std::exchange(m_page, page)) {
        // It may be in the middle of handling the click that replaces it.
        old->hide();
        old->setParent(nullptr);
        old->deleteLater();
    }
    m_pageSlot->addWidget(page);
    // The page's controls come before the footer's and the lab's, however late they were made.
    QWidget* previous = this;
    const auto controls = page->findChildren<QAbstractButton*>() + QList<QAbstractButton*>{m_back, m_advance};
    for (QWidget* control : controls) {
        if (control->focusPolicy() != Qt::NoFocus) {
            setTabOrder(std::exchange(previous, control), control);
        }
    }
}

void StudyScreen::showLab(const app::Situation* situation)
{
    if (situation != nullptr && m_lab == nullptr) {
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
    // A question with no scenario has the window to itself, at a line length that still reads well.
    const bool hasLab = m_round.current().question().situation.has_value();
    m_left->setMaximumWidth(hasLab ? QWIDGETSIZE_MAX : em(55));
    m_shutLab->setVisible(hasLab && situation == nullptr);
    if (situation != nullptr) {
        m_lab->openSituation(*situation);
        m_lab->show();
    }
}

void StudyScreen::refreshFooter()
{
    const app::Attempt& attempt = m_round.current();
    const auto left = attempt.stillToChoose();
    m_back->setVisible(m_round.position() > 0 || m_view.isNull());
    m_advance->setEnabled(left == 0);
    m_result->setTone(sim::Tone::Plain);
    if (!m_view) {
        m_result->setPlain(QString());
        m_advance->setText(tr("Start again"));
    } else if (attempt.revealed()) {
        m_result->setPlain(resultOf(attempt));
        m_result->setTone(attempt.right() ? sim::Tone::Good : sim::Tone::Bad);
        m_advance->setText(m_round.nextOpen() ? tr("Next") : tr("Finish"));
    } else {
        const auto keys = std::ssize(attempt.question().keys());
        m_result->setPlain(keys > 1 ? tr("%1 chosen; %2 needed").arg(keys - left).arg(keys) : QString());
        m_advance->setText(tr("Check answer"));
    }
}

void StudyScreen::choose(std::size_t index)
{
    app::Attempt& attempt = m_round.current();
    const app::Option& option = attempt.question().options.at(index);
    if (attempt.revealed()) {
        tryOut(option.after, QuestionView::trialName(index));
        return;
    }
    attempt.choose(option.id);
    m_view->showChoice(attempt);
    refreshFooter();
}

void StudyScreen::tryOut(const std::optional<sim::Scenario>& scenario, const QString& name)
{
    if (scenario) {
        m_lab->tryOut(*scenario, name);
    }
}

void StudyScreen::advance()
{
    if (!m_view) {
        m_round = app::Round(m_questions, ++m_seed);
        showQuestion();
    } else if (!m_round.current().revealed()) {
        m_round.current().reveal();
        showQuestion();
    } else if (const auto next = m_round.nextOpen()) {
        goTo(*next);
    } else {
        showSummary();
    }
}

void StudyScreen::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    QWidget* focused = focusWidget();
    const bool plain = (event->modifiers() & ~(Qt::KeypadModifier | Qt::ShiftModifier)) == Qt::NoModifier;
    // A held key acts once, and Enter in a value's box belongs to that box.
    if (event->isAutoRepeat() || !plain || qobject_cast<QLineEdit*>(focused) != nullptr) {
        event->ignore();
        return;
    }
    const int index = key >= Qt::Key_A ? key - Qt::Key_A : key - Qt::Key_1;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        auto* button = qobject_cast<QPushButton*>(focused);
        (button != nullptr ? button : m_advance)->click();
    } else if (m_view && index >= 0 && index < std::ssize(m_round.current().question().options)) {
        choose(index);
    } else {
        event->ignore();
    }
}

bool StudyScreen::eventFilter(QObject* watched, QEvent* event)
{
    // The second half of a double click on "Check answer" would land on "Next".
    return event->type() == QEvent::MouseButtonDblClick || QWidget::eventFilter(watched, event);
}

} // namespace ui
