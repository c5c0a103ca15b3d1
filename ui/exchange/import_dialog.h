#pragma once

#include "app/exchange/import_plan.h"
#include "app/job.h"
#include "app/study/learner.h"
#include "ui/widgets/dialog.h"

class QComboBox;
class QLineEdit;
class QProgressBar;

namespace ui {

class Banner;
class ImportPreview;

/// Reads a file on a thread, shows what it would do, and then does all of it or nothing.
class ImportDialog : public Dialog {
    Q_OBJECT

public:
    ImportDialog(QString path, app::Learner& learner, QWidget* parent);

signals:
    void imported(const QString& summary, const std::string& firstId);

private:
    QBoxLayout* makeChoices();
    void read();
    void showPlan(const std::shared_ptr<const app::ImportPlan>& plan);
    void setBusy(bool busy);
    void commit();

    QString m_path;
    app::Learner* m_learner;
    app::SheetChoices m_sheet;
    std::shared_ptr<const app::ImportPlan> m_plan;
    bool m_commitWhenRead = false;
    Banner* m_banner;
    Label* m_summary;
    QLineEdit* m_bank;
    QComboBox* m_domain;
    QComboBox* m_format;
    QComboBox* m_encoding;
    QComboBox* m_keys;
    QWidget* m_keyQuestion = nullptr;
    ImportPreview* m_preview;
    QProgressBar* m_progress;
    QPushButton* m_import;
    app::Job m_job;
};

} // namespace ui
