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
    QAction* add(const QString& text, const char* name, const QKeySequence& keys, const std::function<void()>& run);
    void save(const QString& title, const QString& filter, const std::function<void(const QString&)>& write);
    void exportChart();
    void exportFigures();
    void showAssumptions();

    std::function<LabTab*()> m_currentTab;
    Banner* m_banner;
};

} // namespace ui
