#pragma once

#include "ui/screen.h"
#include "ui/widgets/controls.h"

class QLineEdit;
class QTableView;

namespace ui {

class BankBar;
class FilterBar;
class PageSlot;
class QuestionList;
class QuestionTools;

/// Searches the bank, and shows a question's history. It never shows a key, which would spoil the first answer.
class QuestionsScreen : public Screen {
    Q_OBJECT

public:
    QuestionsScreen(app::Learner& learner, BankBar* bar);

    /// The selected questions, or else the one on show; empty if none matches.
    [[nodiscard]] app::Entries chosen() const;

protected:
    void refresh() override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void followBar(BankBar* bar);
    [[nodiscard]] app::Entries selected() const;
    void search(const QString& words);
    void showEntries(app::Entries entries);
    void showEntry(const app::Entry* entry);

    QLineEdit* m_search;
    QString m_words; ///< That the list was made for.
    FilterBar* m_filters;
    QuestionList* m_model;
    QTableView* m_list;
    Label* m_count;
    QPushButton* m_practiseAll;
    QuestionTools* m_tools = nullptr;
    QPushButton* m_practiseOne;
    QPushButton* m_edit;
    QPushButton* m_remove;
    PageSlot* m_detail;
    const app::Entry* m_entry = nullptr;
    std::string m_keptId; ///< The question to go back to in a new library.
    bool m_detailStale = true;
};

} // namespace ui
