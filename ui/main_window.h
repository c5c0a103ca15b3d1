#pragma once

#include "app/bank/question.h"
#include "app/measure/local_gpus.h"

#include <QMainWindow>

class QPushButton;
class QStackedWidget;

namespace ui {

class LabPanel;
class StudyScreen;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `seed` shuffles the options.
    MainWindow(std::vector<app::Question> questions, std::uint32_t seed, const app::ProbeSetup& probes = {});

    /// Opens a model, a scenario or a result in the lab that is on show, or else in the Lab screen.
    void openFile(const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeHeader();
    void showScreen(QWidget* screen);
    LabPanel* lab();
    void setDark(bool dark);
    void showAbout();

    app::LocalGpus* m_gpus;
    QStackedWidget* m_screens = nullptr;
    StudyScreen* m_study = nullptr;
    LabPanel* m_lab = nullptr; ///< Made on first use.
    QPushButton* m_studyButton = nullptr;
    QPushButton* m_labButton = nullptr;
    QPushButton* m_themeButton = nullptr;
};

} // namespace ui
