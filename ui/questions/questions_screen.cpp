#include "ui/questions/questions_screen.h"

#include "app/files.h"
#include "app/reference/primer.h"
#include "app/study/wording.h"
#include "sim/text.h"
#include "ui/exchange/bank_bar.h"
#include "ui/practice/filter_bar.h"
#include "ui/print/print_dialog.h"
#include "ui/questions/question_list.h"
#include "ui/study/question_tools.h"
#include "ui/theme/theme.h"
#include "ui/widgets/page_slot.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QShortcut>
#include <QTableView>
#include <fmt/ranges.h>

namespace ui {
namespace {

using app::toQt;

/// A table of one column, since a list would lay out every row at each keystroke.
QTableView* makeRows(QAbstractItemModel* model)
{
    auto* view = new QTableView;
    view->setObjectName("questionList");
    view->setAccessibleName(QuestionsScreen::tr("Questions"));
    view->setModel(model);
    view->horizontalHeader()->hide();
    view->horizontalHeader()->setStretchLastSection(true);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(em(2.1));
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    return view;
}

std::string aboutOf(const app::Entry& entry)
{
    std::vector<std::string> parts;
    if (!entry.objective.empty()) {
        parts.push_back(entry.objective + ' ' + app::primerOf(entry.objective).title);
    } else {
        parts.emplace_back(entry.domain != nullptr ? entry.domain->name : "No domain: practice and review only");
    }
    parts.insert(parts.end(), {entry.category.toStdString(), entry.difficulty, entry.hasLab ? "has a lab" : ""});
    if (entry.own()) {
        parts.push_back(entry.overrides ? "your copy of a built-in question"
                                        : "in your bank " + sim::inQuotes(entry.bank.toStdString()));
    }
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, " · "));
}

} // namespace

QuestionsScreen::QuestionsScreen(app::Learner& learner, BankBar* bar)
    : Screen(learner, "questions"),
      m_search(new QLineEdit),
      m_filters(new FilterBar(learner)),
      m_model(new QuestionList(learner, this)),
      m_list(makeRows(m_model)),
      m_count(makeTag("small", {}, "count")),
      m_practiseAll(makeButton(tr("Practise these"), "practiseAll")),
      m_practiseOne(makeButton(tr("Practise this"), "practiseOne", "primary")),
      m_edit(makeButton(tr("Edit"), "editQuestion")),
      m_remove(makeButton({}, "removeQuestion", "quiet")),
      m_detail(new PageSlot)
{
    auto* banner = new Banner("questionsMessage");
    m_tools = new QuestionTools(learner, banner);
    m_search->setObjectName("search");
    m_search->setPlaceholderText(tr("Search the questions and their options"));
    m_search->setAccessibleName(m_search->placeholderText());
    auto* toList = new QShortcut(m_search);
    toList->setKeys({Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter});
    toList->setContext(Qt::WidgetShortcut);
    connect(toList, &QShortcut::activated, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_search, &QLineEdit::textChanged, this, &QuestionsScreen::search);
    connect(m_filters, &FilterBar::changed, this, &QuestionsScreen::refresh);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && m_model->entries().at(index.row()) != m_entry) {
            showEntry(m_model->entries().at(index.row()));
        }
    });
    connect(m_list, &QTableView::doubleClicked, m_practiseOne, &QPushButton::click);
    connect(m_practiseOne, &QPushButton::clicked, this, [this] { practise({m_entry}); });
    connect(m_practiseAll, &QPushButton::clicked, this, [this] { practise(m_model->entries()); });
    connect(&learner, &app::Learner::changed, this, [this] { m_detailStale = true; });
    connect(&learner, &app::Learner::replaced, this, [this] {
        m_keptId = m_entry != nullptr ? m_entry->id : m_keptId;
        m_entry = nullptr;
        m_model->setEntries({});
    });
    connect(m_tools, &QuestionTools::noteChanged, this, [this] { showEntry(m_entry); });

    QPushButton* print = makeButton(tr("Print these…"), "printQuestions", "quiet");
    connect(print, &QPushButton::clicked, this, [this, banner] {
        banner->attempt([this] {
            const app::Entries some = selected();
            askToPrint(this, this->learner().library(), some.size() > 1 ? some : m_model->entries());
        });
    });

    QFrame* left = makeFrame(
        "card", column({m_search, m_filters, {m_list, 1}, row({m_count, nullptr, print, m_practiseAll})}, 0.7), 1.1);
    QFrame* right = makeFrame(
        "card",
        column({banner, {m_detail, 1}, row({m_edit, m_remove, nullptr}), row({m_tools, nullptr, m_practiseOne})}), 1.1);
    left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(column({bar, {row({{left, 62}, {right, 38}}, 0.8), 1}}, 0.6));
    followBar(bar);
}

void QuestionsScreen::focusInEvent(QFocusEvent* /*event*/)
{
    // With a focus proxy, Tab would jump here past the bar.
    m_search->setFocus();
}

void QuestionsScreen::followBar(BankBar* bar)
{
    connect(m_edit, &QPushButton::clicked, this, [this, bar] { bar->edit(m_entry); });
    connect(m_remove, &QPushButton::clicked, this, [this, bar] { bar->remove(*m_entry); });
    connect(bar, &BankBar::saved, this, [this](const std::string& id) {
        m_keptId = id;
        refresh();
    });
    connect(bar, &BankBar::exportRequested, this, [this, bar] { bar->exportSome(m_model->entries(), selected()); });
}

app::Entries QuestionsScreen::selected() const
{
    app::Entries entries;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows()) {
        entries.push_back(m_model->entries().at(index.row()));
    }
    std::ranges::sort(entries);
    return entries;
}

app::Entries QuestionsScreen::chosen() const
{
    const app::Entries entries = selected();
    return entries.empty() && m_entry != nullptr ? app::Entries{m_entry} : entries;
}

void QuestionsScreen::refresh()
{
    app::Filter filter = m_filters->filter();
    filter.words = m_words = m_search->text();
    showEntries(app::matching(record(), filter, learner().today()));
}

void QuestionsScreen::search(const QString& words)
{
    // Typing on can only narrow the list.
    if (words.startsWith(m_words)) {
        m_words = words;
        showEntries(app::holding(m_model->entries(), words));
    } else {
        refresh();
    }
}

void QuestionsScreen::showEntries(app::Entries entries)
{
    m_model->setEntries(std::move(entries));
    const app::Entries& found = m_model->entries();
    m_count->setPlain(sim::counted(std::ssize(found), "question"));
    m_practiseAll->setEnabled(!found.empty());
    const bool jumps = !m_keptId.empty();
    const auto kept =
        std::ranges::find(found, m_keptId.empty() ? m_entry : record().library().find(std::exchange(m_keptId, {})));
    const int shown = kept == found.end() ? 0 : static_cast<int>(kept - found.begin());
    const app::Entry* entry = found.empty() ? nullptr : found[shown];
    if (std::exchange(m_detailStale, false) || entry != m_entry) {
        showEntry(entry);
    }
    m_list->setCurrentIndex(m_model->index(shown));
    if (jumps) {
        m_list->scrollTo(m_model->index(shown), QAbstractItemView::PositionAtCenter);
    }
}

void QuestionsScreen::showEntry(const app::Entry* entry)
{
    m_entry = entry;
    m_tools->setEntry(entry);
    m_practiseOne->setVisible(entry != nullptr);
    m_edit->setVisible(entry != nullptr && entry->drill == nullptr);
    m_remove->setVisible(entry != nullptr && entry->own());
    m_remove->setText(entry != nullptr && entry->overrides ? tr("Revert to the original") : tr("Delete"));
    if (entry == nullptr) {
        m_detail->setPage(new Label("muted", tr("No question matches. Try fewer words, or widen a filter.")));
        return;
    }
    const std::string history = fmt::to_string(fmt::join(app::historyLines(record(), *entry, learner().today()), "\n"));
    QBoxLayout* page =
        column({new Label("small", toQt(aboutOf(*entry))), new Label("body", QString::fromUtf8(entry->stem), "stem"),
                captioned(tr("History"), new Label("body", toQt(history), "history"))},
               0.9);
    if (const std::string& note = record().card(*entry).note; !note.empty()) {
        page->addLayout(captioned(tr("Your note"), new Label("body", toQt(note), "yourNote")));
    }
    page->addStretch();
    m_detail->setPage(makeScroller(page));
}

} // namespace ui
