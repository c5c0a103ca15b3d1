#pragma once

#include "app/study/study_record.h"

#include <QHash>
#include <QWidget>

namespace ui {

/// A finished exam: its score and time by domain, and a way into each question's breakdown.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView(const app::Exam& exam, const app::StudyRecord& record);

    /// The button that opens a question's breakdown; null if the exam has none such.
    [[nodiscard]] QWidget* squareOf(const app::Entry* entry) const { return m_squares.value(entry); }

signals:
    void breakdownRequested(const app::Entry* entry);
    void missesRequested();
    void domainRequested(const app::Domain* domain);
    void closed();

private:
    QLayout* makeDomainTable(const app::Exam& exam);

    QHash<const app::Entry*, QWidget*> m_squares;
};

} // namespace ui
