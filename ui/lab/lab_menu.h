#pragma once

#include "app/lab/lab_session.h"

#include <QMenu>

#include <functional>

namespace ui {

class Banner;
class LabTab;

/// What a lab does less often: history, pinning, files and its assumptions. Its shortcuts work while `lab` is on show.
class LabMenu : public QMenu {
    Q_OBJECT

public:
    LabMenu(app::LabSession& session, std::function<LabTab*()> currentTab, Banner* banner, QWidget* lab);

signals:
    void openRequested();

private:
    using Writer = std::function<void()>;

    QAction* add(const QString& text, const char* name, const QKeySequence& keys, const std::function<void()>& run);
    /// Given the chosen path, `prepare` returns the work that writes it, which runs on a thread.
    void save(const QString& title, const QString& name, const QString& filter,
              const std::function<Writer(const QString&)>& prepare);
    void exportChart();
    void showFigures();
    void exportFigures();
    void sayThereIsNoChart();
    void showAssumptions();

    std::function<LabTab*()> m_currentTab;
    Banner* m_banner;
};

} // namespace ui
