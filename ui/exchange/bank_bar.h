#pragma once

#include "app/measure/local_gpus.h"
#include "app/own_banks/draft.h"
#include "app/study/learner.h"
#include "ui/widgets/controls.h"

class QDialog;

namespace ui {

class Banner;

/// The buttons that write, import, export and present questions, and undo the last change.
class BankBar : public QWidget {
    Q_OBJECT

public:
    /// `inLab` gives what the Lab screen shows.
    BankBar(app::Learner& learner, app::LocalGpus& gpus, std::function<sim::Scenario()> inLab);

    /// Null writes a new question.
    void edit(const app::Entry* entry);
    void openEditor(std::unique_ptr<app::Draft> draft);
    /// Deletes an own question, or reverts a copy of a built-in one.
    void remove(const app::Entry& entry);
    void importFile(const QString& path);
    void exportSome(const app::Entries& listed, const app::Entries& selected);

signals:
    void exportRequested();
    void presentRequested();
    /// A question has been written, changed or imported, and is in the new library.
    void saved(const std::string& id);

private:
    QPushButton* makeImportButton();
    void open(QDialog* dialog);
    void say(const QString& news);

    app::Learner* m_learner;
    app::LocalGpus* m_gpus;
    std::function<sim::Scenario()> m_inLab;
    Banner* m_banner;
    Label* m_news;
    QPushButton* m_undo;
};

} // namespace ui
