#pragma once

#include "app/measure/local_gpus.h"
#include "app/own_banks/draft.h"
#include "app/study/learner.h"
#include "ui/widgets/dialog.h"

class QStackedWidget;
class QTabBar;

namespace ui {

class Banner;
class LabPanel;
class PageSlot;
class QuestionForm;

/// A question's form, beside its preview and a lab to take scenarios from.
class EditorDialog : public Dialog {
    Q_OBJECT

public:
    /// The lab starts at the question's scenario or, if it has none, at `inLab`.
    EditorDialog(std::unique_ptr<app::Draft> draft, app::Learner& learner, app::LocalGpus& gpus, sim::Scenario inLab,
                 QWidget* parent);

    /// Asks first, if there is work to lose.
    void reject() override;

signals:
    void saved(const std::string& id);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QBoxLayout* makePlace(const app::Library& library);
    QuestionForm* makeForm();
    void showReview();
    /// Makes it on first use.
    LabPanel& showLab();
    void save();

    std::unique_ptr<app::Draft> m_draft;
    app::Learner* m_learner;
    app::LocalGpus* m_gpus;
    sim::Scenario m_inLab;
    Banner* m_banner;
    PageSlot* m_preview;
    LabPanel* m_lab = nullptr;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    Label* m_hints;
    QPushButton* m_undo;
    QPushButton* m_redo;
    QTimer m_reviewer;
};

} // namespace ui
