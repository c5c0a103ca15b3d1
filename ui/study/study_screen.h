#pragma once

#include "app/bank/round.h"
#include "app/measure/local_gpus.h"
#include "ui/widgets/controls.h"

#include <QPointer>

namespace ui {

class LabPanel;
class QuestionView;

/// A round of questions on the left. On the right is the lab, which stays shut until the question is answered.
class StudyScreen : public QWidget {
    Q_OBJECT

public:
    StudyScreen(std::vector<app::Question> questions, std::uint32_t seed, app::LocalGpus& gpus);

    /// The lab beside the question; null while it is shut.
    [[nodiscard]] LabPanel* openLab() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void goTo(std::size_t position);
    void showQuestion();
    void showSummary();
    void setPage(QWidget* page);
    void showLab(const app::Situation* situation);
    void refreshFooter();
    void choose(std::size_t index);
    void tryOut(const std::optional<sim::Scenario>& scenario, const QString& name);
    void advance();

    std::vector<app::Question> m_questions;
    std::uint32_t m_seed;
    app::Round m_round;
    app::LocalGpus* m_gpus;

    Label* m_place;
    Label* m_result;
    QPushButton* m_back;
    QPushButton* m_advance;
    QBoxLayout* m_pageSlot;
    QWidget* m_page = nullptr;
    QPointer<QuestionView> m_view; ///< Null on the summary.
    QWidget* m_left;
    QWidget* m_shutLab;
    LabPanel* m_lab = nullptr; ///< Made on first use, so that the first question shows sooner.
};

} // namespace ui
