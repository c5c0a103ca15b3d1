#include "ui/lessons/builder_dialog.h"

#include "app/files.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"
#include "sim/text.h"
#include "ui/lessons/rules_form.h"
#include "ui/lessons/sheet_view.h"
#include "ui/lessons/step_pickers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/page_slot.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

#include <algorithm>

namespace ui {
namespace {

using app::toQt;

QLineEdit* makeLine(const std::string& text, const char* name, const QString& hint)
{
    auto* line = new QLineEdit(toQt(text));
    line->setObjectName(name);
    line->setPlaceholderText(hint);
    line->setAccessibleName(hint);
    line->setCursorPosition(0);
    return line;
}

app::Slide previewOf(const app::Step& step)
{
    app::Step shown = step;
    shown.question = app::asPresented(step.question);
    return app::slideOf(shown,
                        step.kind == app::StepKind::Lab ? app::Beat{app::Phase::Result} : app::beatsOf(step).front());
}

QString stepLine(const app::Step& step, std::size_t index)
{
    constexpr qsizetype kMostShown = 150;
    return QString("%1. %2: %3").arg(index + 1).arg(app::kindOf(step), toQt(app::nameOf(step)).left(kMostShown));
}

QString captionOf(const std::string& key, app::StepKind kind)
{
    const bool challenge = kind == app::StepKind::Challenge;
    if (key == "ask") {
        return challenge ? Dialog::tr("The task") : Dialog::tr("Ask first, with the chart hidden");
    }
    if (key == "text") {
        return challenge ? Dialog::tr("Text, shown with the solution") : Dialog::tr("Text");
    }
    return key == "title" ? Dialog::tr("Title") : Dialog::tr("Notes for the presenter");
}

} // namespace

BuilderDialog::BuilderDialog(app::Learner& learner, app::LocalGpus& gpus, app::Lesson lesson, QString path,
                             QWidget* parent)
    : Dialog(tr("Build a lesson"), parent),
      m_learner(&learner),
      m_lesson(std::move(lesson)),
      m_path(std::move(path)),
      m_title(makeLine(m_lesson.title, "lessonTitle", tr("The lesson's title"))),
      m_summary(makeLine(m_lesson.summary, "lessonSummary", tr("What it is about, in a line"))),
      m_steps(new QListWidget),
      m_length(makeTag("small", {}, "length")),
      m_up(makeButton(tr("Up"), "moveUp", "quiet")),
      m_down(makeButton(tr("Down"), "moveDown", "quiet")),
      m_remove(makeButton(tr("Remove"), "removeStep", "quiet")),
      m_putBack(makeButton(tr("Put back"), "putBackStep", "quiet")),
      m_rulesSlot(new PageSlot),
      m_preview(new SheetView("preview", 1)),
      m_banner(new Banner("builderMessage"))
{
    for (const QLineEdit* line : {m_title, m_summary}) {
        connect(line, &QLineEdit::textEdited, this, [this] { m_changed = true; });
    }
    QPushButton* saveAs = makeButton(tr("Save as…"), "saveLessonAs");
    QPushButton* saveHere = makeButton(tr("Save"), "saveLesson", "primary");
    saveAs->setVisible(!m_path.isEmpty());
    setShortcut(saveHere, Qt::CTRL | Qt::Key_S);
    const auto askWhere = [this] {
        askToSave(this, tr("Save the lesson"), toQt(m_lesson.title), tr("Lessons (*.lesson)"),
                  [this](const QString& chosen) { save(chosen); });
    };
    connect(saveAs, &QPushButton::clicked, this, askWhere);
    connect(saveHere, &QPushButton::clicked, this, [this, askWhere] { m_path.isEmpty() ? askWhere() : save(m_path); });
    QWidget* steps = makeStepList(gpus);
    m_needValidWords = {steps, saveAs, saveHere};
    setContent(
        column({row({{m_title, 2}, {m_summary, 3}}, 0.8), {row({{steps, 2}, {makeEditor(), 3}}, 0.8), 1}, m_banner},
               0.8),
        {makeCloseButton(tr("Cancel")), saveAs, saveHere});
    resize(parent->window()->size() * 0.96);
    listSteps(0);
    m_title->setFocus();
    if (m_lesson.steps.empty()) {
        m_title->selectAll();
    }
}

QWidget* BuilderDialog::makeStepList(app::LocalGpus& gpus)
{
    m_steps->setObjectName("steps");
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setProperty("role", "rows");
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* note = makeButton(tr("Note"), "addNote");
    QPushButton* questions = makeButton(tr("Questions…"), "addQuestions");
    QPushButton* scenario = makeButton(tr("Scenario…"), "addScenario");
    QPushButton* challenge = makeButton(tr("Challenge…"), "addChallenge");
    const StepsHandler adding = [this](const std::vector<app::Step>& steps) { add(steps); };
    connect(note, &QPushButton::clicked, this, [this] {
        m_banner->attempt([this] { add({app::noteStep(m_learner->library())}); });
        m_boxes.at("title").text->setFocus();
    });
    connect(questions, &QPushButton::clicked, this, [this, adding] { askForQuestions(this, *m_learner, adding); });
    connect(scenario, &QPushButton::clicked, this,
            [this, adding, &gpus] { askForLabStep(this, m_learner->library(), gpus, adding); });
    connect(challenge, &QPushButton::clicked, this,
            [this, adding, &gpus] { askForChallenge(this, m_learner->library(), gpus, adding); });
    setShortcut(m_up, Qt::CTRL | Qt::Key_Up);
    setShortcut(m_down, Qt::CTRL | Qt::Key_Down);
    setShortcut(m_putBack, Qt::CTRL | Qt::Key_Z);
    connect(m_up, &QPushButton::clicked, this, [this] { shift(-1); });
    connect(m_down, &QPushButton::clicked, this, [this] { shift(1); });
    connect(m_remove, &QPushButton::clicked, this, &BuilderDialog::remove);
    connect(m_putBack, &QPushButton::clicked, this, [this] { m_banner->attempt([this] { putBack(); }); });
    connect(m_steps, &QListWidget::currentRowChanged, this, &BuilderDialog::showStep);
    return makeFrame("card",
                     column({captioned(tr("Add a step"), row({note, questions, scenario, challenge, nullptr}, 0.4)),
                             {m_steps, 1},
                             row({m_length, nullptr, m_up, m_down, m_remove, m_putBack}, 0.1)}),
                     0.9);
}

QWidget* BuilderDialog::makeEditor()
{
    QBoxLayout* page = column({}, 0.7);
    for (const auto& [key, lines] : {std::pair("title", 1), {"ask", 2}, {"text", 3}, {"notes", 2}}) {
        auto* text = new QPlainTextEdit;
        text->setObjectName(QString(key) + "Box");
        text->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        text->setTabChangesFocus(true);
        text->setFixedHeight(em(1.3 * lines + 1.6));
        connect(text, &QPlainTextEdit::textChanged, this, &BuilderDialog::reword);
        Label* caption = makeTag("caption");
        QWidget* group = makeGroup(column({caption, text}, 0.25));
        group->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        m_boxes.emplace(key, Box{text, caption, group});
        page->addWidget(group);
    }
    page->addWidget(m_rulesSlot);
    page->addLayout(captioned(tr("Preview"), makeFrame("card", column({m_preview}), 0.9)));
    page->addStretch();
    return makeFrame("card", row({makeScroller(page)}), 0.9);
}

void BuilderDialog::add(const std::vector<app::Step>& steps)
{
    app::checkLength(m_lesson.steps.size() + steps.size());
    const int after = m_steps->currentRow();
    m_lesson.steps.insert(m_lesson.steps.begin() + (after + 1), steps.begin(), steps.end());
    m_changed = true;
    listSteps(after + static_cast<int>(steps.size()));
}

void BuilderDialog::shift(int by)
{
    const int from = m_steps->currentRow();
    std::swap(m_lesson.steps.at(from), m_lesson.steps.at(from + by));
    m_changed = true;
    listSteps(from + by);
}

void BuilderDialog::remove()
{
    const int gone = m_steps->currentRow();
    m_removed.push_back({m_lesson.steps.at(gone), gone});
    m_lesson.steps.erase(m_lesson.steps.begin() + gone);
    m_changed = true;
    m_steps->setFocus(); // In a box, Ctrl+Z would undo the typing.
    listSteps(gone);
}

void BuilderDialog::putBack()
{
    app::checkLength(m_lesson.steps.size() + 1);
    const int place = std::min(m_removed.back().place, m_steps->count());
    m_lesson.steps.insert(m_lesson.steps.begin() + place, std::move(m_removed.back().step));
    m_removed.pop_back();
    m_steps->setFocus();
    listSteps(place);
}

void BuilderDialog::listSteps(int current)
{
    {
        const QSignalBlocker quiet(m_steps);
        m_steps->clear();
        for (const app::Step& step : m_lesson.steps) {
            m_steps->addItem(stepLine(step, m_steps->count()));
        }
        m_steps->setCurrentRow(std::min(current, m_steps->count() - 1));
    }
    m_length->setPlain(tr("About %1").arg(toQt(sim::counted(app::minutesOf(m_lesson), "minute"))));
    showStep();
}

void BuilderDialog::showStep()
{
    const int current = m_steps->currentRow();
    const app::Step* step = current >= 0 ? &m_lesson.steps.at(current) : nullptr;
    const std::vector<std::string> keys = step != nullptr ? app::wordKeysOf(*step) : std::vector<std::string>();
    const app::StepKind kind = step != nullptr ? step->kind : app::StepKind::Note;
    for (const auto& [key, box] : m_boxes) {
        const QSignalBlocker quiet(box.text);
        box.group->setVisible(std::ranges::contains(keys, key));
        box.text->setPlainText(step != nullptr ? toQt(app::written(*step, key)) : QString());
        box.caption->setPlain(captionOf(key, kind));
        box.text->setAccessibleName(box.caption->plain());
    }
    m_boxes.at("text").text->setPlaceholderText(
        kind == app::StepKind::Lab || kind == app::StepKind::Challenge
            ? tr("The simulator fills in figures such as {weights} and {total}.")
            : QString());
    m_rules = step != nullptr && kind == app::StepKind::Challenge ? new RulesForm(*step) : nullptr;
    m_rulesSlot->setVisible(m_rules != nullptr);
    if (m_rules != nullptr) {
        connect(m_rules, &RulesForm::edited, this, &BuilderDialog::reword);
        m_rulesSlot->setPage(m_rules);
    }
    m_up->setEnabled(current > 0);
    m_down->setEnabled(current + 1 < m_steps->count());
    m_remove->setEnabled(step != nullptr);
    m_putBack->setEnabled(!m_removed.empty());
    m_preview->showSlide(step != nullptr
                             ? previewOf(*step)
                             : app::Slide{.text = "Add notes, questions, scenarios and challenges on the left."});
}

void BuilderDialog::reword()
{
    const int current = m_steps->currentRow();
    if (current < 0) {
        return;
    }
    app::Step& step = m_lesson.steps.at(current);
    std::map<std::string, std::string> words;
    for (const std::string& key : app::wordKeysOf(step)) {
        words[key] = m_boxes.at(key).text->toPlainText().toStdString();
    }
    m_changed = true;
    const bool valid = m_banner->attempt([&] {
        step = app::reworded(m_learner->library(), step, words);
        if (m_rules != nullptr) {
            step = app::withRules(m_learner->library(), step, m_rules->sliders(), m_rules->target());
        }
    });
    for (QWidget* each : std::as_const(m_needValidWords)) {
        each->setEnabled(valid);
    }
    m_steps->item(current)->setText(stepLine(step, current));
    m_preview->showSlide(previewOf(step));
}

void BuilderDialog::save(const QString& path)
{
    m_lesson.title = m_title->text().toStdString();
    m_lesson.summary = m_summary->text().toStdString();
    if (m_banner->attempt([&] { app::saveLesson(path, m_lesson); })) {
        emit saved(path);
        accept();
    }
}

void BuilderDialog::reject()
{
    if (m_changed) {
        confirm(this, tr("This lesson has changes that are not saved."), tr("Discard them"),
                [this] { Dialog::reject(); });
    } else {
        Dialog::reject();
    }
}

} // namespace ui
