#include "ui/lessons/step_pickers.h"

#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_file.h"
#include "ui/lab/lab_panel.h"
#include "ui/practice/filter_bar.h"
#include "ui/questions/question_list.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"

#include <QLineEdit>
#include <QListView>

namespace ui {
namespace {

QString tr(const char* text)
{
    return Dialog::tr(text);
}

/// Fills the dialog, and adds the button that hands over what `make` gives.
QPushButton* openPicker(Dialog* dialog, Item content, const std::function<std::vector<app::Step>()>& make,
                        const StepsHandler& chosen)
{
    auto* banner = new Banner("pickerMessage");
    QPushButton* add = makeButton(tr("Add to the lesson"), "addToLesson", "primary");
    QObject::connect(add, &QPushButton::clicked, dialog, [=] {
        if (banner->attempt([&] { chosen(make()); })) {
            dialog->accept();
        }
    });
    content.stretch = 1;
    dialog->setContent(column({content, banner}), {dialog->makeCloseButton(tr("Cancel")), add});
    dialog->pressPrimaryOnEnter();
    dialog->resize(dialog->parentWidget()->window()->size());
    dialog->open();
    return add;
}

void askInLab(Dialog* dialog, const QString& hint, app::LocalGpus& gpus,
              const std::function<app::Step(const LabPanel&)>& make, const StepsHandler& chosen)
{
    auto* lab = new LabPanel(gpus, "pickerLab");
    QPushButton* pin = makeButton(tr("Pin as the start"), "pinStart", "chip");
    pin->setCheckable(true);
    app::LabSession* session = &lab->session();
    QObject::connect(pin, &QPushButton::clicked, session, &app::LabSession::setPinned);
    QObject::connect(session, &app::LabSession::changed, pin, [=] { pin->setChecked(session->pinned()); });
    auto* advice = new Label("muted", hint);
    advice->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    openPicker(
        dialog, column({row({pin, {advice, 1}}, 0.8), {lab, 1}}), [=] { return std::vector{make(*lab)}; }, chosen);
}

} // namespace

void askForQuestions(QWidget* parent, app::Learner& learner, const StepsHandler& chosen)
{
    auto* dialog = new Dialog(tr("Add questions"), parent);
    auto* search = new QLineEdit;
    search->setObjectName("pickerSearch");
    search->setPlaceholderText(tr("Search the questions and their options"));
    search->setAccessibleName(search->placeholderText());
    auto* filters = new FilterBar(learner);
    auto* model = new QuestionList(learner, dialog);
    auto* list = new QListView;
    list->setObjectName("pickerList");
    list->setAccessibleName(tr("Questions"));
    list->setModel(model);
    list->setUniformItemSizes(true);
    list->setProperty("role", "rows");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    auto* stem = new Label("body");
    stem->reserveLines(4);

    const auto make = [list, model, &learner] {
        std::vector<app::Step> steps;
        const QModelIndexList selected = list->selectionModel()->selectedIndexes();
        app::checkLength(selected.size());
        for (const QModelIndex& index : selected) {
            steps.push_back(
                app::questionStep(learner.library(), *model->entries().at(index.row()), learner.nextSeed()));
        }
        return steps;
    };
    QPushButton* add = openPicker(
        dialog,
        column({search, filters, {list, 1}, stem, makeTag("small", tr("Hold Ctrl or Shift to choose several."))}), make,
        chosen);
    const auto follow = [=] {
        const QModelIndex current = list->currentIndex();
        stem->setPlain(current.isValid() ? QString::fromUtf8(model->entries().at(current.row())->stem).left(600) : "");
        if (model->entries().empty()) {
            stem->setPlain(tr("No question matches. Try fewer words, or widen a filter."));
        }
        add->setEnabled(list->selectionModel()->hasSelection());
    };
    const auto find = [=, &learner] {
        app::Filter filter = filters->filter();
        filter.words = search->text();
        model->setEntries(app::matching(learner.record(), filter, learner.today()));
        follow();
    };
    QObject::connect(search, &QLineEdit::textChanged, dialog, find);
    const auto enterList = [=] {
        list->setCurrentIndex(model->index(0));
        list->setFocus();
    };
    // Queued, or the same press would go on to add the question.
    QObject::connect(search, &QLineEdit::returnPressed, list, enterList, Qt::QueuedConnection);
    QObject::connect(filters, &FilterBar::changed, dialog, find);
    QObject::connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, dialog, follow);
    QObject::connect(list, &QListView::doubleClicked, add, &QPushButton::click);
    find();
    search->setFocus();
}

void askForLabStep(QWidget* parent, const app::Library& library, app::LocalGpus& gpus, const StepsHandler& chosen)
{
    askInLab(
        new Dialog(tr("Add a scenario"), parent),
        tr("The step shows the tab that is open. To have the room predict a change, pin the start and then make the "
           "change. On the Measure tab, the step keeps the result on show, or else runs live."),
        gpus, [&library](const LabPanel& lab) { return lab.asStep(library); }, chosen);
}

void askForChallenge(QWidget* parent, const app::Library& library, app::LocalGpus& gpus, const StepsHandler& chosen)
{
    askInLab(
        new Dialog(tr("Add a challenge"), parent),
        tr("Set up a load that does not fit, or on the Speed tab one that is too slow, and pin it. Then move the "
           "sliders to one solution."),
        gpus, [&library](const LabPanel& lab) { return app::challengeStep(library, lab.asStep(library)); }, chosen);
}

} // namespace ui
