#pragma once

#include "app/exchange/import_plan.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace ui {

class Label;
class PageSlot;
class TextTable;

/// What will come in, what is changed on the way, what will be skipped, and a spreadsheet's columns.
class ImportPreview : public QWidget {
    Q_OBJECT

public:
    ImportPreview();

    void showPlan(const std::shared_ptr<const app::ImportPlan>& plan);

signals:
    void sheetChosen(const app::SheetChoices& choices);

private:
    enum Page { Questions, Notes, Skipped, Columns };

    [[nodiscard]] QString emptyText(int page) const;
    void listNotes();
    void showDetail();
    void showLayout(const app::SheetLayout& layout);

    std::shared_ptr<const app::ImportPlan> m_plan;
    std::vector<std::pair<sim::Count, const std::string*>> m_notes;
    std::pair<std::string, sim::Count> m_shownSheet{{}, -1};
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    std::array<TextTable*, 3> m_tables;
    PageSlot* m_columns;
    Label* m_detail;
    QWidget* m_detailFrame;
};

} // namespace ui
