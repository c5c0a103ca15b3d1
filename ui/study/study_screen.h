#pragma once

#include "app/measure/local_gpus.h"
#include "app/study/round.h"
#include "ui/widgets/controls.h"

#include <QPointer>

namespace ui {

class Banner;
class LabPanel;
class PageSlot;
class QuestionTools;
class QuestionView;

/// A round of questions on the left. On the right is the lab, which stays shut until the question is answered.
class StudyScreen : public QWidget {
    Q_OBJECT

public:
    StudyScreen(app::Learner& learner, app::LocalGpus& gpus);

    /// There must be at least one entry.
    void start(const app::Entries& entries, app::Mode mode = app::Mode::Practice);
    /// Walks through a finished exam's breakdowns, from one of its questions.
    void review(const app::Exam& exam, const app::Entry& first);
    [[nodiscard]] bool practising() const { return m_round && !m_reviewing; }

    /// The lab beside the question; null while it is shut.
    [[nodiscard]] LabPanel* openLab() const;
    /// With its options as they are shown; null on the summary.
    [[nodiscard]] const app::Question* question() const;

signals:
    void closed();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void goTo(std::size_t position);
    void showQuestion();
    void showSummary();
    void showLab(const app::Situation* situation, bool open);
    void limitWidth();
    void refreshFooter();
    void choose(std::size_t index);
    void strike(std::size_t index);
    void tryOut(const std::optional<sim::Scenario>& scenario, const QString& name);
    [[nodiscard]] std::optional<std::size_t> next() const;
    void advance();
    void stop();
    void leave();

    app::Learner* m_learner;
    app::LocalGpus* m_gpus;
    std::unique_ptr<app::Round> m_round;
    bool m_reviewing = false;
    bool m_besideLab = false;
    Banner* m_banner;
    Label* m_place;
    QuestionTools* m_tools;
    QPushButton* m_stop;
    PageSlot* m_slot;
    Label* m_result;
    Label* m_hint;
    QPushButton* m_guessed;
    QPushButton* m_retry;
    QPushButton* m_back;
    QPushButton* m_advance;
    QPointer<QuestionView> m_view; ///< Null on the summary.
    QWidget* m_left;
    QWidget* m_shutLab;
    LabPanel* m_lab = nullptr; ///< Made on first use, so that the first question shows sooner.
};

} // namespace ui
