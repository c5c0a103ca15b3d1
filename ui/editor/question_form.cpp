#include "ui/editor/question_form.h"

#include "app/bank/question_reader.h"
#include "app/files.h"
#include "app/reference/primer.h"
#include "ui/editor/text_box.h"
#include "ui/study/option_card.h"
#include "ui/widgets/keyboard.h"

#include <QCheckBox>
#include <QComboBox>

#include <algorithm>
#include <ranges>

namespace ui {

using app::Question;
using app::toQt;

namespace {

/// The objectives of the question's domain, after an empty one.
std::vector<std::string> objectivesFor(const Question& question)
{
    std::vector<std::string> numbers{""};
    if (question.domain != nullptr) {
        numbers.append_range(app::objectivesOf(*question.domain));
    }
    return numbers;
}

/// `none`, and then each row's name.
template <typename Table>
auto namesIn(const Table& table, const QString& none)
{
    QStringList names{none};
    std::ranges::for_each(table, [&](const auto& each) { names << toQt(each.name); });
    return [names](const Question&) { return names; };
}

auto always(const QStringList& items)
{
    return [items](const Question&) { return items; };
}

} // namespace

QuestionForm::QuestionForm(app::Draft& draft) : m_draft(&draft)
{
    // Queued, so that it comes after any boxes that the change adds.
    connect(
        m_draft, &app::Draft::changed, this,
        [this](bool whole) {
            if (whole) {
                orderTabsByLayout(*this);
            }
        },
        Qt::QueuedConnection);
}

void QuestionForm::fill()
{
    QBoxLayout* form = column({}, 0.8);
    setLayout(form);
    form->addLayout(makeField(tr("Question"), "stemBox", &Question::stem, 3));
    addOptions(form);
    form->addLayout(makeField(tr("Explanation"), "explanationBox", &Question::explanation, 2));
    form->addLayout(makeField(tr("The trap"), "trapBox", &Question::trap));
    addScenario(form);
    form->addLayout(makeField(tr("Exhibit: a log, a config or a table"), "exhibitBox", &Question::exhibit));
    form->addLayout(makePlacing());
    form->addLayout(makeField(tr("Category"), "categoryBox", &Question::category));
    form->addLayout(makeSources());
    form->addStretch(1);
}

bool QuestionForm::has(std::optional<std::size_t> option) const
{
    return !option || *option < m_draft->question().options.size();
}

void QuestionForm::follow(const Getter<void>& show, std::optional<std::size_t> option)
{
    const auto update = [this, show, option](bool whole) {
        if (whole && has(option)) {
            show(m_draft->question());
        }
    };
    connect(m_draft, &app::Draft::changed, this, update);
    update(true);
}

void QuestionForm::addWithScenario(QBoxLayout* layout, const std::function<void(QBoxLayout*)>& make)
{
    QBoxLayout* parts = column({}, 0.25);
    QWidget* group = makeGroup(parts);
    layout->addWidget(group);
    follow([=](const Question& question) {
        if (question.situation && parts->isEmpty()) {
            make(parts);
        }
        group->setVisible(question.situation.has_value());
    });
}

QWidget* QuestionForm::makeBox(const QString& title, const QString& name, const Part& part, int lines,
                               std::optional<std::size_t> option)
{
    auto* box = new TextBox(title, name, lines);
    follow([=](Question question) { box->setText(toQt(part(question))); }, option);
    connect(box, &TextBox::textChanged, this, [this, box, part, name, option] {
        // An input method may hand in its text as the box of a removed option is hidden.
        if (has(option)) {
            m_draft->edit([&](Question& each) { part(each) = box->toPlainText().toStdString(); }, name);
        }
    });
    return box;
}

QBoxLayout* QuestionForm::makeField(const QString& title, const char* name, std::string Question::* part, int lines)
{
    return captioned(title, makeBox(title, name, [part](Question& each) -> std::string& { return each.*part; }, lines));
}

QWidget* QuestionForm::makeSwitch(const QString& text, const QString& name, const Getter<bool>& get,
                                  const Setter<bool>& set, std::optional<std::size_t> option)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    follow([=](const Question& question) { box->setChecked(get(question)); }, option);
    connect(box, &QCheckBox::clicked, this,
            [this, set](bool now) { m_draft->edit([&](Question& each) { set(each, now); }); });
    return box;
}

QBoxLayout* QuestionForm::makeChoice(const QString& title, const char* name, const Getter<QStringList>& items,
                                     const Getter<qsizetype>& get, const Setter<int>& set)
{
    QComboBox* list = makeList(title, name);
    follow([=, listed = QStringList()](const Question& question) mutable {
        if (const QStringList now = items(question); std::exchange(listed, now) != now) {
            list->clear();
            list->addItems(now);
        }
        list->setCurrentIndex(static_cast<int>(get(question)));
    });
    connect(list, &QComboBox::activated, this,
            [this, set](int index) { m_draft->edit([&](Question& each) { set(each, index); }); });
    return captioned(title, list);
}

QWidget* QuestionForm::makeOptionBox(std::size_t index, const QString& hint, const char* name,
                                     std::string app::Option::* part)
{
    const QString letter = OptionCard::letter(index);
    QWidget* box = makeBox(
        tr("Option %1: %2").arg(letter, hint), name + letter,
        [=](Question& each) -> std::string& { return each.options.at(index).*part; }, 1, index);
    box->setProperty("placeholderText", hint);
    return box;
}

void QuestionForm::addOptions(QBoxLayout* form)
{
    QBoxLayout* options = column({}, 0.5);
    form->addLayout(captioned(tr("Options"), options));
    QPushButton* add = makeButton(tr("Add an option"), "addOption");
    connect(add, &QPushButton::clicked, m_draft, &app::Draft::addOption);
    follow([this, options, add](const Question& question) {
        while (options->count() < std::ssize(question.options)) {
            addOption(options, options->count());
        }
        for (int index = 0; index < options->count(); ++index) {
            options->itemAt(index)->widget()->setVisible(index < std::ssize(question.options));
        }
        add->setEnabled(question.options.size() < app::kMostOptions);
    });
    QWidget* order = makeSwitch(tr("Keep this order"), "keepOrder", &Question::keepOrder,
                                [](Question& each, bool on) { each.keepOrder = on; });
    form->addLayout(row({add, nullptr, order}));
}

void QuestionForm::addOption(QBoxLayout* options, std::size_t index)
{
    const QString letter = OptionCard::letter(index);
    QWidget* right = makeSwitch(
        tr("Right"), "right" + letter, [=](const Question& each) { return each.options.at(index).correct; },
        [=](Question& each, bool on) { each.options.at(index).correct = on; }, index);
    right->setAccessibleName(tr("Option %1 is right").arg(letter));
    const auto button = [&](const QString& text, const char* name, const std::function<void(Question&)>& change) {
        QPushButton* made = makeButton(text, qPrintable(name + letter), "quiet");
        made->setAccessibleName(tr("%1: option %2").arg(text, letter));
        connect(made, &QPushButton::clicked, this, [this, change] { m_draft->edit(change); });
        return made;
    };
    QPushButton* up = button(tr("Move up"), "moveUp",
                             [=](Question& each) { std::swap(each.options.at(index), each.options.at(index - 1)); });
    up->setEnabled(index > 0);
    QPushButton* remove = button(tr("Remove"), "remove", [=](Question& each) {
        each.options.erase(each.options.begin() + static_cast<std::ptrdiff_t>(index));
    });
    follow([=](const Question& question) { remove->setEnabled(question.options.size() > 2); });

    QBoxLayout* parts = column({}, 0.25);
    options->addWidget(makeFrame("inset", parts, 0.5));
    parts->addLayout(row({makeTag("strong", letter), right, nullptr, up, remove}, 0.6));
    parts->addWidget(makeOptionBox(index, tr("Its text"), "text", &app::Option::text));
    parts->addWidget(makeOptionBox(index, tr("Why it is right or wrong"), "why", &app::Option::why));
    addWithScenario(parts, [this, index](QBoxLayout* change) { addChange(change, index); });
}

void QuestionForm::addChange(QBoxLayout* option, std::size_t index)
{
    const QString letter = OptionCard::letter(index);
    auto* words = new Label("small", {}, qPrintable("change" + letter));
    words->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QPushButton* take = makeButton(tr("Take from the lab"), qPrintable("takeChange" + letter), "quiet");
    take->setAccessibleName(tr("Take the change of option %1 from the lab").arg(letter));
    connect(take, &QPushButton::clicked, this, [this, index] { emit changeWanted(index); });
    QPushButton* clear = makeButton(tr("Clear"), qPrintable("clearChange" + letter), "quiet");
    connect(clear, &QPushButton::clicked, this,
            [this, index] { m_draft->edit([&](Question& each) { each.options.at(index).after.reset(); }); });
    QWidget* noSlider = makeOptionBox(index, tr("Or why no slider shows it"), "noSlider", &app::Option::noSlider);
    option->addLayout(row({{words, 1}, take, clear}, 0.2));
    option->addWidget(noSlider);
    follow(
        [=](const Question& question) {
            const auto& after = question.options.at(index).after;
            words->setPlain(after && question.situation ? toQt(app::changeInWords(question.situation->scenario, *after))
                                                        : tr("No change"));
            clear->setVisible(after.has_value());
            noSlider->setVisible(!after);
        },
        index);
}

void QuestionForm::addScenario(QBoxLayout* form)
{
    auto* words = new Label("body", {}, "scenarioWords");
    QPushButton* take = makeButton(tr("Take from the lab"), "takeScenario");
    connect(take, &QPushButton::clicked, this, &QuestionForm::scenarioWanted);
    QPushButton* remove = makeButton(tr("Remove"), "removeScenario", "quiet");
    connect(remove, &QPushButton::clicked, m_draft, &app::Draft::removeScenario);
    QBoxLayout* parts = column({words, row({take, remove, nullptr})});
    form->addLayout(captioned(tr("Scenario"), parts));
    follow([=](const Question& question) {
        QString text = tr("None. With one, the lab stands beside the question.");
        if (question.situation) {
            const std::string settings = app::changeInWords({}, question.situation->scenario);
            text = settings.empty() ? tr("The lab's defaults") : toQt(settings);
        }
        words->setPlain(text);
        remove->setVisible(question.situation.has_value());
    });
    addWithScenario(parts, [this](QBoxLayout* details) {
        details->addWidget(makeSwitch(
            tr("Fill in figures such as {weights}"), "fillFigures", [](const Question& each) { return !each.literal; },
            [](Question& each, bool on) { each.literal = !on; }));
        details->addLayout(makeChoice(
            tr("Options are judged by"), "focus",
            always({tr("Memory"), tr("Tokens a second"), tr("Time between tokens"), tr("Time to the first token"),
                    tr("Serving traffic"), tr("Memory in training")}),
            [](const Question& each) { return each.situation ? static_cast<int>(each.situation->focus) : 0; },
            [](Question& each, int index) {
                if (each.situation) {
                    each.situation->focus = static_cast<app::Focus>(index);
                }
            }));
    });
}

QBoxLayout* QuestionForm::makePlacing()
{
    QBoxLayout* domain = makeChoice(
        tr("Domain"), "questionDomain", namesIn(app::kDomains, tr("None: practice and review only")),
        [](const Question& each) { return each.domain != nullptr ? each.domain - app::kDomains.data() + 1 : 0; },
        [](Question& each, int index) {
            const app::Domain* chosen = index > 0 ? &app::kDomains.at(index - 1) : nullptr;
            each.objective = std::exchange(each.domain, chosen) == chosen ? each.objective : "";
        });
    QBoxLayout* objective = makeChoice(
        tr("Objective"), "questionObjective",
        [](const Question& each) {
            return objectivesFor(each) | std::views::transform([](const std::string& number) {
                       return number.empty() ? tr("None") : toQt(number + "  " + app::primerOf(number).title);
                   }) |
                   std::ranges::to<QStringList>();
        },
        [](const Question& each) {
            const std::vector<std::string> numbers = objectivesFor(each);
            return std::ranges::find(numbers, each.objective) - numbers.begin();
        },
        [](Question& each, int index) { each.objective = objectivesFor(each).at(index); });
    QBoxLayout* difficulty = makeChoice(
        tr("Difficulty"), "questionDifficulty", always({tr("Easy"), tr("Medium"), tr("Hard")}),
        [](const Question& each) {
            return std::ranges::find(app::kDifficulties, std::string_view(each.difficulty)) -
                   app::kDifficulties.begin();
        },
        [](Question& each, int index) { each.difficulty = app::kDifficulties.at(index); });
    QBoxLayout* kind = makeChoice(
        tr("Kind of trap"), "trapKind", namesIn(app::kTrapKinds, tr("None")),
        [](const Question& each) { return each.trapKind != nullptr ? each.trapKind - app::kTrapKinds.data() + 1 : 0; },
        [](Question& each, int index) { each.trapKind = index > 0 ? &app::kTrapKinds.at(index - 1) : nullptr; });
    return column({row({{domain, 3}, {objective, 2}}), row({{kind, 3}, {difficulty, 2}})}, 0.8);
}

QBoxLayout* QuestionForm::makeSources()
{
    const QString title = tr("Sources: one web address a line");
    auto* box = new TextBox(title, "sourcesBox", 1);
    follow([=](const Question& question) {
        box->setText((question.sources | std::views::transform(toQt) | std::ranges::to<QStringList>()).join('\n'));
    });
    connect(box, &TextBox::textChanged, this, [this, box] {
        const QStringList lines = box->toPlainText().split('\n', Qt::SkipEmptyParts);
        m_draft->edit(
            [&](Question& each) {
                each.sources.resize(lines.size());
                std::ranges::transform(lines, each.sources.begin(), &QString::toStdString);
            },
            box->objectName());
    });
    return captioned(title, box);
}

} // namespace ui
