#include "ui/editor/editor_dialog.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "ui/editor/question_form.h"
#include "ui/exchange/change_banks.h"
#include "ui/lab/lab_panel.h"
#include "ui/study/question_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/page_slot.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace ui {
namespace {

using app::toQt;

enum Page { Asked, Revealed, Lab };

} // namespace

EditorDialog::EditorDialog(std::unique_ptr<app::Draft> draft, app::Learner& learner, app::LocalGpus& gpus,
                           sim::Scenario inLab, QWidget* parent)
    : Dialog(tr("Question editor"), parent),
      m_draft(std::move(draft)),
      m_learner(&learner),
      m_gpus(&gpus),
      m_inLab(std::move(inLab)),
      m_banner(new Banner("editorMessage")),
      m_preview(new PageSlot),
      m_tabs(makeTabs(tr("Preview"), {tr("As asked"), tr("Revealed"), tr("Lab")})),
      m_pages(new QStackedWidget),
      m_hints(new Label("small", {}, "hints")),
      m_undo(makeButton(tr("Undo"), "undoEdit", "quiet")),
      m_redo(makeButton(tr("Redo"), "redoEdit", "quiet"))
{
    setObjectName("editor");
    resize(parent->window()->size() * 0.96);
    m_pages->addWidget(makeFrame("card", column({m_preview}), 1.1));
    m_reviewer.setSingleShot(true);
    m_reviewer.setInterval(120);
    m_reviewer.callOnTimeout(this, &EditorDialog::showReview);
    connect(m_tabs, &QTabBar::currentChanged, this, &EditorDialog::showReview);
    connect(m_undo, &QPushButton::clicked, m_draft.get(), &app::Draft::undo);
    connect(m_redo, &QPushButton::clicked, m_draft.get(), &app::Draft::redo);
    connect(m_draft.get(), &app::Draft::changed, this, [this] {
        m_undo->setEnabled(m_draft->canUndo());
        m_redo->setEnabled(m_draft->canRedo());
        m_reviewer.start();
    });
    connect(m_draft.get(), &app::Draft::notKept, this, [this](const QString& reason) {
        m_banner->say(tr("This work would not survive a crash. %1").arg(reason));
    });

    QPushButton* saveButton = makeButton(tr("Save"), "saveQuestion", "primary");
    saveButton->setToolTip(QKeySequence(QKeySequence::Save).toString(QKeySequence::NativeText));
    connect(saveButton, &QPushButton::clicked, this, &EditorDialog::save);
    QWidget* hints = makeScroller(column({m_hints}));
    hints->setFixedHeight(em(3.6));
    QuestionForm* form = makeForm();
    QFrame* left = makeFrame("card",
                             column({makePlace(learner.library()),
                                     {makeScroller(column({form})), 1},
                                     makeFrame("inset", captioned(tr("Checks"), hints), 0.6)}),
                             0.9);
    QWidget* right = makeGroup(column({row({m_tabs, nullptr}), {m_pages, 1}}, 0.3));
    left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setContent(column({m_banner, {row({{left, 44}, {right, 56}}, 0.8), 1}}),
               {m_undo, m_redo, makeCloseButton(tr("Cancel")), saveButton});
    m_undo->setEnabled(false);
    m_redo->setEnabled(false);
    form->fill();
    showReview();
    orderTabsByLayout(*this);
    form->findChild<QWidget*>("stemBox")->setFocus();
}

QBoxLayout* EditorDialog::makePlace(const app::Library& library)
{
    const app::Entry* entry = library.find(m_draft->question().id);
    const QString lead = m_draft->modified() ? tr("Recovered: this was not saved last time. ") : QString();
    if (entry != nullptr) {
        return row({new Label(
            "small",
            lead + (entry->own() ? tr("In your bank \"%1\".").arg(entry->bank)
                                 : tr("Saving makes your own copy of this built-in question. You can revert it.")),
            "editorPlace")});
    }
    auto* bank = new QLineEdit(m_draft->bank());
    bank->setObjectName("editorBank");
    bank->setAccessibleName(tr("Bank"));
    connect(bank, &QLineEdit::textEdited, m_draft.get(), &app::Draft::setBank);
    QBoxLayout* place = column({row({makeTag("caption", tr("Bank")), bank})});
    if (!lead.isEmpty()) {
        place->insertWidget(0, new Label("small", lead, "editorPlace"));
    }
    return place;
}

QuestionForm* EditorDialog::makeForm()
{
    auto* form = new QuestionForm(*m_draft);
    connect(form, &QuestionForm::scenarioWanted, this, [this] {
        LabPanel& lab = showLab();
        m_draft->takeScenario(lab.session().scenario());
        lab.openSituation(m_draft->question().situation.value_or(app::Situation()));
    });
    connect(form, &QuestionForm::changeWanted, this, [this](std::size_t option) {
        LabPanel& lab = showLab();
        if (m_banner->attempt([&] { m_draft->takeChange(option, lab.session().scenario()); })) {
            lab.openSituation(m_draft->question().situation.value_or(app::Situation()));
        }
    });
    return form;
}

LabPanel& EditorDialog::showLab()
{
    if (m_lab == nullptr) {
        m_lab = new LabPanel(*m_gpus, "editorLab");
        m_lab->session().setScenario(m_inLab);
        if (const auto& situation = m_draft->question().situation) {
            m_lab->openSituation(*situation);
        }
        m_pages->addWidget(m_lab);
        orderTabsByLayout(*this);
    }
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(Lab);
    m_pages->setCurrentWidget(m_lab);
    return *m_lab;
}

void EditorDialog::showReview()
{
    app::Draft::Review review = m_draft->review();
    QStringList lines;
    for (const std::string& hint : review.hints) {
        lines << tr("Hint: %1.").arg(toQt(hint));
    }
    if (!review.obstacle.empty()) {
        lines = QStringList{tr("It cannot be saved yet: %1.").arg(toQt(review.obstacle))};
    }
    m_hints->setPlain(lines.isEmpty() ? tr("It passes the bank's checks.") : lines.join('\n'));
    m_hints->setTone(lines.isEmpty() ? sim::Tone::Good : sim::Tone::RuledOut);
    if (m_tabs->currentIndex() == Lab) {
        showLab();
        return;
    }
    m_pages->setCurrentIndex(0);
    review.shown.keepOrder = true;
    review.shown.stem =
        review.shown.stem.empty() ? tr("The question shows here as you write it.").toStdString() : review.shown.stem;
    app::Attempt attempt(review.shown, 0);
    if (m_tabs->currentIndex() == Revealed) {
        attempt.reveal();
    }
    auto* view = new QuestionView(attempt);
    const auto tryOut = [this](const std::optional<sim::Scenario>& scenario, const QString& name) {
        if (scenario) {
            showLab().tryOut(*scenario, name);
        }
    };
    connect(view, &QuestionView::tried, this, [tryOut, shown = review.shown](std::size_t index) {
        tryOut(shown.options.at(index).after, QuestionView::trialName(index));
    });
    connect(view, &QuestionView::triedKeys, this,
            [tryOut, shown = review.shown] { tryOut(app::withAllKeys(shown), QuestionView::keysName(shown)); });
    m_preview->setPage(view);
}

void EditorDialog::save()
{
    const auto leave = [this] {
        m_draft->discard();
        emit saved(m_draft->question().id);
        accept();
    };
    if (!m_draft->modified() && m_learner->library().find(m_draft->question().id) != nullptr) {
        leave();
        return;
    }
    m_banner->attempt([&] {
        // Another window, or the command line, may have changed the banks since they were read.
        changeBanks(
            *m_learner, m_banner,
            [question = m_draft->whole(), bank = m_draft->bank(), place = m_learner->library().place()] {
                return app::savingOf(question, bank, app::Library(place));
            },
            leave);
    });
}

void EditorDialog::reject()
{
    const auto leave = [this] {
        m_draft->discard();
        QDialog::done(Rejected);
    };
    if (m_draft->modified()) {
        confirm(this, tr("This question has changes that are not saved."), tr("Discard them"), leave);
    } else {
        leave();
    }
}

bool EditorDialog::event(QEvent* event)
{
    // Here the key saves the question, and not the lab's scenario.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save)) {
        event->accept();
        return true;
    }
    return Dialog::event(event);
}

void EditorDialog::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Undo)) {
        m_draft->undo();
    } else if (event->matches(QKeySequence::Redo)) {
        m_draft->redo();
    } else if (event->matches(QKeySequence::Save)) {
        save();
    } else {
        Dialog::keyPressEvent(event);
    }
}

} // namespace ui
