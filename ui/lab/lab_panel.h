#pragma once

#include "app/lab/lab_session.h"
#include "app/measure/local_gpus.h"

#include <QWidget>

#include <map>

class QPushButton;
class QStackedWidget;
class QTabBar;

namespace app {
class Job;
class Library;
struct Step;
} // namespace app

namespace ui {

class Banner;
class LabTab;
class MeasureTab;

/// The lab: one session, and the tabs that show it, each made on first use. It stands beside a question, or fills the
/// window.
class LabPanel : public QWidget {
    Q_OBJECT

public:
    LabPanel(app::LocalGpus& gpus, const char* name);

    [[nodiscard]] app::LabSession& session() { return m_session; }

    void openSituation(const app::Situation& situation);
    void tryOut(const sim::Scenario& scenario, const QString& name);
    /// Goes to the Measure tab and runs the experiment that suits the change on show.
    void measure();
    /// A model, a scenario, a workload or a measured result. If it cannot be read, says why and changes nothing.
    void openFile(const QString& path);
    /// What the open tab shows, as a lesson's step. Throws InputError if it cannot be one.
    [[nodiscard]] app::Step asStep(const app::Library& library) const;
    /// Shows the button that sends `presentRequested`.
    void offerToPresent();

signals:
    void presentRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class Page { Memory, Speed, Blocks, Training, Measure };

    LabTab* makeTab(Page page);
    LabTab* tabOf(Page page);
    MeasureTab* measureTab();
    [[nodiscard]] Page currentPage() const;
    void goTo(Page page);
    void showCurrentTab();
    void showFocus();
    void askForFile();
    void readInBackground(const QString& path);
    void takeFile(const QString& path, const app::ScenarioChange& change);
    void refresh();

    app::LabSession m_session;
    app::LocalGpus* m_gpus;
    Banner* m_banner;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    std::map<Page, LabTab*> m_made;
    MeasureTab* m_measure = nullptr; ///< Null until it is made.
    QPushButton* m_measureButton;
    QPushButton* m_present;
    QPushButton* m_reset;
    app::Job* m_reading;
};

} // namespace ui
