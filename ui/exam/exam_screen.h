#pragma once

#include "ui/screen.h"

#include <QPointer>

namespace ui {

class Banner;
class PageSlot;
class SittingView;

/// Sets a mock exam, holds it while it is sat, and shows the results.
class ExamScreen : public Screen {
    Q_OBJECT

public:
    explicit ExamScreen(app::Learner& learner);

    /// Stores the clock of an exam under way.
    void pause();

signals:
    void breakdownRequested(const app::Exam& exam, const app::Entry& entry);

protected:
    void refresh() override;

private:
    QWidget* makeSetUp();
    QWidget* makeHistory();
    [[nodiscard]] QWidget* makePaused(const app::Exam& exam) const;
    void sit();
    void showResult(std::size_t number);

    Banner* m_banner;
    PageSlot* m_slot;
    QPointer<SittingView> m_sitting;
    std::optional<std::size_t> m_shown;   ///< The exam that is being sat, or whose result is on show.
    const app::Entry* m_opened = nullptr; ///< The question of that result whose breakdown was opened last.
};

} // namespace ui
