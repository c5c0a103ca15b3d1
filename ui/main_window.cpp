#include "ui/main_window.h"

#include "app/preferences.h"
#include "ui/lab/lab_panel.h"
#include "ui/study/study_screen.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

namespace ui {
namespace {

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(std::vector<app::Question> questions, std::uint32_t seed, const app::ProbeSetup& probes)
    : m_gpus(new app::LocalGpus(probes, this))
{
    const QSize room = screen()->availableSize();
    const QSize size = (room * 0.85).expandedTo({1280, 800}).boundedTo(room);
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyLook({.dark = app::prefersDark().value_or(systemIsDark), .textSize = textSizeFor(size)});
    setWindowTitle("Headroom");
    setAcceptDrops(true);
    setMinimumSize(960, 640);
    resize(size);

    m_screens = new QStackedWidget;
    m_study = new StudyScreen(std::move(questions), seed, *m_gpus);
    m_screens->addWidget(m_study);
    m_screens->setContentsMargins(em(0.8), em(0.8), em(0.8), em(0.8));
    setCentralWidget(m_screens);
    setMenuWidget(makeHeader());
    showScreen(m_study);
}

QWidget* MainWindow::makeHeader()
{
    m_studyButton = makeButton(tr("Study"), "showStudy", "nav");
    m_labButton = makeButton(tr("Lab"), "showLab", "nav");
    m_studyButton->setShortcut(Qt::CTRL | Qt::Key_1);
    m_labButton->setShortcut(Qt::CTRL | Qt::Key_2);
    for (QPushButton* button : {m_studyButton, m_labButton}) {
        button->setCheckable(true);
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
    }
    connect(m_studyButton, &QPushButton::clicked, this, [this] { showScreen(m_study); });
    connect(m_labButton, &QPushButton::clicked, this, [this] { showScreen(lab()); });

    m_themeButton = makeButton(look().dark ? tr("Light theme") : tr("Dark theme"), "theme", "quiet");
    connect(m_themeButton, &QPushButton::clicked, this, [this] { setDark(!look().dark); });
    QPushButton* about = makeButton(tr("About"), "about", "quiet");
    connect(about, &QPushButton::clicked, this, &MainWindow::showAbout);

    QBoxLayout* items =
        row({makeTag("title", "Headroom"), m_studyButton, m_labButton, nullptr, m_themeButton, about}, 0.3);
    items->insertSpacing(1, em(1.5));
    QFrame* header = makeFrame("header", items, 0);
    items->setContentsMargins(em(1.2), em(0.45), em(1), em(0.45));
    return header;
}

void MainWindow::showScreen(QWidget* screen)
{
    m_screens->setCurrentWidget(screen);
    m_studyButton->setChecked(screen == m_study);
    m_labButton->setChecked(screen != m_study);
    screen->setFocus();
}

LabPanel* MainWindow::lab()
{
    if (m_lab == nullptr) {
        m_lab = new LabPanel(*m_gpus, "lab");
        m_screens->addWidget(m_lab);
    }
    return m_lab;
}

void MainWindow::openFile(const QString& path)
{
    LabPanel* target = m_screens->currentWidget() == m_study ? m_study->openLab() : nullptr;
    if (target == nullptr) {
        target = lab();
        showScreen(target);
    }
    target->openFile(path);
}

void MainWindow::setDark(bool dark)
{
    applyLook({.dark = dark, .textSize = look().textSize});
    m_themeButton->setText(dark ? tr("Light theme") : tr("Dark theme"));
    app::setPrefersDark(dark);
}

void MainWindow::showAbout()
{
    QMessageBox::about(this, tr("About Headroom"),
                       tr("Headroom %1\n\nStudy for NVIDIA's NCP-GENL exam: answer it, see it, measure it. Headroom is "
                          "not affiliated with NVIDIA and holds no real exam questions. Its questions are "
                          "model-written and model-reviewed.\n\nFree software under the GNU GPL, version 3, with no "
                          "warranty. It uses Qt, and the Inter font under the SIL Open Font License.")
                           .arg(HEADROOM_VERSION));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A move would let the file manager delete the user's file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openFile(droppedFile(*event));
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    applyLook({.dark = look().dark, .textSize = textSizeFor(size())});
    QMainWindow::resizeEvent(event);
}

} // namespace ui
