#pragma once

#include "app/study/study_record.h"

#include <QWidget>

namespace ui {

/// A finished exam: its score and time by domain, and a way into each question's breakdown.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView(const app::Exam& exam, const app::StudyRecord& record);

signals:
    void breakdownRequested(const app::Entry* entry);
    void missesRequested();
    void domainRequested(const app::Domain* domain);
    void closed();

private:
    QLayout* makeDomainTable(const app::Exam& exam);
};

} // namespace ui
