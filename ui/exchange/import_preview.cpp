#include "ui/exchange/import_preview.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/exchange/columns_page.h"
#include "ui/study/option_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/page_slot.h"
#include "ui/widgets/text_table.h"

#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>
#include <utility>

namespace ui {
namespace {

using app::toQt;

QString detailOf(const app::Incoming& item)
{
    const app::Question& question = item.question;
    QStringList lines{toQt(question.stem), toQt(question.exhibit)};
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        const app::Option& option = question.options[index];
        lines << QString("%1 %2. %3")
                     .arg(option.correct ? "✓" : "✗", OptionCard::letter(index),
                          toQt(option.text + (option.why.empty() ? "" : "  —  " + option.why)));
    }
    lines << toQt(question.explanation)
          << (question.category.empty() ? "" : ImportPreview::tr("Category: %1").arg(toQt(question.category)));
    for (const std::string& note : item.notes) {
        lines << ImportPreview::tr("Note: %1").arg(toQt(note));
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

QString keysOf(const app::Question& question)
{
    QStringList keys;
    for (const app::Option& option : question.options) {
        if (option.correct) {
            keys << toQt(option.text);
        }
    }
    return keys.join("; ");
}

} // namespace

ImportPreview::ImportPreview()
    : m_tabs(makeTabs(tr("Preview"), {tr("Questions"), tr("Notes"), tr("Skipped"), tr("Columns")})),
      m_pages(new QStackedWidget),
      m_tables{new TextTable(tr("Questions"), "incoming",
                             {{tr("Line"), 5}, {tr("Status"), 7.5}, {tr("Question"), 0}, {tr("Right answer"), 17}}),
               new TextTable(tr("Notes"), "notes", {{tr("Line"), 5}, {tr("What is changed or left out"), 0}}),
               new TextTable(tr("Skipped"), "skipped", {{tr("Line"), 5}, {tr("Reason"), 0}})},
      m_columns(new PageSlot),
      m_detail(new Label("body", {}, "importDetail")),
      m_detailFrame(makeFrame("card", column({makeScroller(column({m_detail}))}), 0.8))
{
    for (TextTable* table : m_tables) {
        m_pages->addWidget(table);
        connect(table, &TextTable::rowChosen, this, &ImportPreview::showDetail);
    }
    m_pages->addWidget(makeFrame("card", column({m_columns}), 0.8));
    m_tabs->setTabVisible(Columns, false);
    connect(m_tabs, &QTabBar::currentChanged, this, &ImportPreview::showDetail);
    setLayout(column({row({m_tabs, nullptr}), {m_pages, 5}, {m_detailFrame, 3}}));
}

void ImportPreview::showPlan(const std::shared_ptr<const app::ImportPlan>& plan)
{
    const bool first = !m_plan;
    std::ranges::for_each(m_tables, [](TextTable* table) { table->setRows(0); });
    m_plan = plan;
    const app::Reading& reading = plan->file.reading;
    listNotes();
    m_tables[Questions]->setRows(reading.questions.size(), [plan](int row, int column) {
        const app::Incoming& item = plan->file.reading.questions[row];
        const QString fate =
            std::array{tr("New"), tr("Updated"), tr("Unchanged")}.at(std::to_underlying(plan->fates[row]));
        return std::array{QString::number(item.line), fate, toQt(item.question.stem), keysOf(item.question)}.at(column);
    });
    m_tables[Skipped]->setRows(reading.skipped.size(), [plan](int row, int column) {
        const app::Skipped& item = plan->file.reading.skipped[row];
        return column == 0 ? QString::number(item.line) : toQt(item.reason);
    });
    for (const auto& [page, title, count] : {std::tuple(Questions, tr("Questions"), reading.questions.size()),
                                             {Notes, tr("Notes"), m_notes.size()},
                                             {Skipped, tr("Skipped"), reading.skipped.size()}}) {
        m_tabs->setTabText(page, QString("%1 (%2)").arg(title, toQt(sim::formatCount(static_cast<sim::Count>(count)))));
    }
    m_tabs->setTabVisible(Columns, plan->file.layout.has_value());
    if (const auto& layout = plan->file.layout) {
        showLayout(*layout);
    }
    if (first && reading.questions.empty()) {
        m_tabs->setCurrentIndex(reading.skipped.empty() && plan->file.layout ? Columns : Skipped);
    }
    showDetail();
}

void ImportPreview::showLayout(const app::SheetLayout& layout)
{
    // A change of one column's meaning leaves the page, and the place in it, as they are.
    if (const std::pair sheet(layout.sheet, layout.headerLine); std::exchange(m_shownSheet, sheet) != sheet) {
        auto* page = new ColumnsPage(layout);
        connect(page, &ColumnsPage::chosen, this, [this](const app::SheetChoices& choices) {
            m_shownSheet.second = choices.columns.empty() ? -1 : m_shownSheet.second;
            emit sheetChosen(choices);
        });
        m_columns->setPage(page);
    }
}

void ImportPreview::listNotes()
{
    m_notes.clear();
    std::ranges::for_each(m_plan->file.reading.notes,
                          [this](const std::string& note) { m_notes.emplace_back(0, &note); });
    for (const app::Incoming& item : m_plan->file.reading.questions) {
        std::ranges::for_each(item.notes, [&](const std::string& note) { m_notes.emplace_back(item.line, &note); });
    }
    m_tables[Notes]->setRows(m_notes.size(), [this](int row, int column) {
        const auto [line, note] = m_notes[row];
        const QString place = line > 0 ? QString::number(line) : tr("File");
        return column == 0 ? place : toQt(*note);
    });
}

QString ImportPreview::emptyText(int page) const
{
    if (!m_plan) {
        return {};
    }
    if (page != Questions) {
        return page == Notes ? tr("Nothing is changed or left out.") : tr("Nothing is skipped.");
    }
    if (!m_plan->file.reading.skipped.empty()) {
        return tr("Every item is skipped. The Skipped tab says why.");
    }
    return m_plan->file.layout ? tr("No question was found. In the Columns tab, say what each column holds.")
                               : tr("No question was found. If the file is in another format, choose it above.");
}

void ImportPreview::showDetail()
{
    const int page = m_tabs->currentIndex();
    m_pages->setCurrentIndex(page);
    m_detailFrame->setVisible(page != Columns);
    const QModelIndex index = page == Columns ? QModelIndex() : m_tables.at(page)->currentIndex();
    if (!index.isValid()) {
        m_detail->setPlain(emptyText(page));
        return;
    }
    const app::Reading& reading = m_plan->file.reading;
    if (page == Questions) {
        m_detail->setPlain(detailOf(reading.questions.at(index.row())));
    } else if (page == Skipped) {
        const app::Skipped& item = reading.skipped.at(index.row());
        m_detail->setPlain(tr("Line %1 is skipped: %2.\n\nYou can import the rest now, mend the file, and import it "
                              "again. No question comes in twice.")
                               .arg(item.line)
                               .arg(toQt(item.reason)));
    } else {
        const auto [line, note] = m_notes.at(index.row());
        const auto item = std::ranges::find(reading.questions, line, &app::Incoming::line);
        m_detail->setPlain(item == reading.questions.end() ? toQt(*note) : detailOf(*item));
    }
}

} // namespace ui
