#pragma once

#include "app/measure/local_gpus.h"
#include "app/study/learner.h"
#include "ui/header_bar.h"

#include <QMainWindow>

class QStackedWidget;

namespace app {
struct Step;
} // namespace app

namespace ui {

class BankBar;
class Banner;
class LessonsScreen;
class ProfileMenu;
class StudyScreen;

/// The header and the screens, each of which is made on first use.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(app::Learner& learner, const app::ProbeSetup& probes = {});

    /// Does nothing if there are no entries.
    void startRound(const app::Entries& entries);
    /// Opens a model, a scenario or a result in the lab that is on show, or else in the Lab screen. A file of
    /// questions is imported, and a lesson opens in the Lessons screen.
    void openFile(const QString& path);

protected:
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeScreen(Tab tab);
    QWidget* screenOf(Tab tab);
    StudyScreen* study();
    void showTab(Tab tab);
    void showScreen(QWidget* screen, Tab tab);
    void followLearner();
    /// Shows the Questions screen, and gives its bar.
    BankBar* showBanks();
    void reportOnOwnWork();
    LessonsScreen* openLesson(const QString& path);
    /// The question, the lab or the lesson that is on show. From any other screen, it goes to the lessons.
    void presentScreen();
    void present(const std::vector<app::Step>& steps, std::size_t first);

    app::Learner* m_learner;
    app::LocalGpus* m_gpus;
    Banner* m_banner = nullptr;
    ProfileMenu* m_profiles = nullptr;
    HeaderBar* m_header = nullptr;
    QStackedWidget* m_stack = nullptr;
    std::map<Tab, QWidget*> m_screens;
    StudyScreen* m_study = nullptr;
    QWidget* m_trouble = nullptr;
    BankBar* m_bankBar = nullptr;
    const app::Library* m_library = nullptr; ///< To tell a new library from a new profile.
    Tab m_tab = Tab::Today;
    Tab m_origin = Tab::Today; ///< Where the round was started.
};

} // namespace ui
