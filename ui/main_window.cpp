#include "ui/main_window.h"

#include "app/exchange/import_file.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_file.h"
#include "app/preferences.h"
#include "ui/exam/exam_screen.h"
#include "ui/exchange/bank_bar.h"
#include "ui/lab/lab_panel.h"
#include "ui/lessons/lessons_screen.h"
#include "ui/practice/practice_screen.h"
#include "ui/present/stage.h"
#include "ui/profile/profile_menu.h"
#include "ui/profile/trouble_screen.h"
#include "ui/progress/progress_screen.h"
#include "ui/questions/questions_screen.h"
#include "ui/study/study_screen.h"
#include "ui/theme/theme.h"
#include "ui/today/today_screen.h"
#include "ui/widgets/keyboard.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QShortcut>
#include <QStackedWidget>

namespace ui {
namespace {

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(app::Learner& learner, const app::ProbeSetup& probes)
    : m_learner(&learner), m_gpus(new app::LocalGpus(probes, this))
{
    constexpr QSize kTitleBar(0, 36);
    const QSize room = screen()->availableSize() - kTitleBar;
    const QSize size = (room * 0.85).expandedTo({1280, 800}).boundedTo(room);
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyLook({.dark = app::prefersDark().value_or(systemIsDark), .textSize = textSizeFor(size)});
    setWindowTitle("Headroom");
    setAcceptDrops(true);
    setMinimumSize(QSize(960, 640).boundedTo(room));
    resize(size);

    m_banner = new Banner("windowMessage");
    m_profiles = new ProfileMenu(learner, m_banner, this);
    m_header = new HeaderBar(m_profiles);
    m_stack = new QStackedWidget;
    setMenuWidget(m_header);
    setCentralWidget(makeGroup(column({m_banner, {m_stack, 1}})));
    centralWidget()->setContentsMargins(em(0.8), em(0.8), em(0.8), em(0.8));
    connect(m_header, &HeaderBar::chosen, this, &MainWindow::showTab);
    connect(&learner, &app::Learner::changed, this, &MainWindow::followLearner);
    connect(
        &learner, &app::Learner::replaced, this,
        [this] {
            showTab(std::exchange(m_library, &m_learner->library()) == &m_learner->library() ? Tab::Today : m_tab);
        },
        Qt::QueuedConnection); // After the screens have let go of the old record.
    (new QShortcut(Qt::Key_F5, this, this, &MainWindow::presentScreen))->setAutoRepeat(false);
    followLearner();
    showTab(Tab::Today);
    m_library = &learner.library();
    QMetaObject::invokeMethod(this, &MainWindow::reportOnOwnWork, Qt::QueuedConnection);
}

void MainWindow::reportOnOwnWork()
{
    if (const QStringList& problems = m_learner->library().problems(); !problems.isEmpty()) {
        m_banner->say(
            tr("Some of your own questions were left out; see Your banks, under Questions. %1").arg(problems.first()));
    }
    if (auto draft = m_learner->record().openExam() == nullptr ? app::Draft::recover(m_learner->library()) : nullptr) {
        showBanks()->openEditor(std::move(draft));
    }
}

BankBar* MainWindow::showBanks()
{
    screenOf(Tab::Questions);
    showTab(Tab::Questions);
    return m_bankBar;
}

void MainWindow::followLearner()
{
    m_header->setProfile(m_learner->name(), m_learner->saving());
    m_header->setLocked(m_learner->record().openExam() != nullptr);
}

QWidget* MainWindow::makeScreen(Tab tab)
{
    switch (tab) {
    case Tab::Today: {
        auto* today = new TodayScreen(*m_learner);
        connect(today, &TodayScreen::lessonRequested, this,
                [this](const QString& path) { openLesson(path)->follow(); });
        connect(today, &TodayScreen::examRequested, this, [this] { showTab(Tab::Exam); });
        return today;
    }
    case Tab::Lessons: {
        auto* lessons = new LessonsScreen(*m_learner, *m_gpus);
        connect(lessons, &LessonsScreen::presentRequested, this, &MainWindow::present);
        return lessons;
    }
    case Tab::Practice:
        return new PracticeScreen(*m_learner);
    case Tab::Exam: {
        auto* exams = new ExamScreen(*m_learner);
        connect(exams, &ExamScreen::breakdownRequested, this, [this](const app::Exam& exam, const app::Entry& entry) {
            m_origin = Tab::Exam;
            study()->review(exam, entry);
            showScreen(study(), Tab::Exam);
        });
        return exams;
    }
    case Tab::Progress:
        return new ProgressScreen(*m_learner);
    case Tab::Questions:
        m_bankBar = new BankBar(*m_learner, *m_gpus, [this] {
            auto* lab = m_screens.contains(Tab::Lab) ? qobject_cast<LabPanel*>(m_screens[Tab::Lab]) : nullptr;
            return lab != nullptr ? lab->session().scenario() : sim::Scenario();
        });
        connect(m_bankBar, &BankBar::presentRequested, this, &MainWindow::presentScreen);
        return new QuestionsScreen(*m_learner, m_bankBar);
    default: {
        auto* lab = new LabPanel(*m_gpus, "lab");
        lab->offerToPresent();
        connect(lab, &LabPanel::presentRequested, this, &MainWindow::presentScreen);
        return lab;
    }
    }
}

QWidget* MainWindow::screenOf(Tab tab)
{
    QWidget*& screen = m_screens[tab];
    if (screen == nullptr) {
        screen = makeScreen(tab);
        if (const auto* source = qobject_cast<Screen*>(screen)) {
            connect(source, &Screen::roundRequested, this, &MainWindow::startRound);
        }
    }
    return screen;
}

StudyScreen* MainWindow::study()
{
    if (m_study == nullptr) {
        m_study = new StudyScreen(*m_learner, *m_gpus);
        connect(m_study, &StudyScreen::closed, this, [this] { showTab(m_origin); });
    }
    return m_study;
}

void MainWindow::startRound(const app::Entries& entries)
{
    if (!entries.empty()) {
        m_origin = m_tab;
        study()->start(entries);
        showScreen(study(), Tab::Practice);
    }
}

void MainWindow::showTab(Tab tab)
{
    if (m_learner->record().openExam() != nullptr) {
        showScreen(screenOf(Tab::Exam), Tab::Exam);
    } else if (m_learner->problem() && tab != Tab::Lab && tab != Tab::Lessons) {
        m_trouble = m_trouble != nullptr ? m_trouble : new TroubleScreen(*m_learner, m_profiles);
        showScreen(m_trouble, tab);
    } else {
        showScreen(tab == Tab::Practice && m_study != nullptr && m_study->practising() ? m_study : screenOf(tab), tab);
    }
}

void MainWindow::showScreen(QWidget* screen, Tab tab)
{
    if (m_stack->indexOf(screen) < 0) {
        m_stack->addWidget(screen);
    }
    m_tab = tab;
    m_stack->setCurrentWidget(screen);
    m_header->setCurrent(tab);
    screen->setFocus();
}

void MainWindow::openFile(const QString& path)
{
    if (m_learner->record().openExam() != nullptr) {
        m_banner->say(app::holdsQuestions(path) ? tr("Importing waits until the exam is finished.")
                                                : tr("The lab is shut until the exam is finished."));
        return;
    }
    if (app::holdsQuestions(path)) {
        showBanks()->importFile(path);
        return;
    }
    if (app::isLessonFile(path)) {
        openLesson(path);
        return;
    }
    LabPanel* target = m_stack->currentWidget() == m_study ? m_study->openLab() : nullptr;
    if (target == nullptr) {
        showTab(Tab::Lab);
        target = qobject_cast<LabPanel*>(screenOf(Tab::Lab));
    }
    target->openFile(path);
}

LessonsScreen* MainWindow::openLesson(const QString& path)
{
    showTab(Tab::Lessons);
    auto* lessons = qobject_cast<LessonsScreen*>(screenOf(Tab::Lessons));
    lessons->open(path);
    return lessons;
}

void MainWindow::presentScreen()
{
    if (m_learner->record().openExam() != nullptr) {
        return;
    }
    QWidget* shown = m_stack->currentWidget();
    const auto* lab = qobject_cast<LabPanel*>(shown);
    const auto* questions = qobject_cast<QuestionsScreen*>(shown);
    m_banner->hide();
    m_banner->attempt([&] {
        if (auto* lessons = qobject_cast<LessonsScreen*>(shown)) {
            lessons->present();
        } else if (lab != nullptr) {
            present({lab->asStep(m_learner->library())}, 0);
        } else if (questions != nullptr && !questions->chosen().empty()) {
            present(app::presentedSteps(app::lessonOf(m_learner->library(), questions->chosen(), {})), 0);
        } else if (shown == m_study && m_study->question() != nullptr) {
            present({{.kind = app::StepKind::Question, .question = *m_study->question()}}, 0);
        } else {
            showTab(Tab::Lessons);
        }
    });
}

void MainWindow::present(const std::vector<app::Step>& steps, std::size_t first)
{
    delete findChild<Stage*>();
    (new Stage(steps, m_gpus->setup(), this))->presentation().goToStep(first);
}

bool MainWindow::focusNextPrevChild(bool next)
{
    orderTabsByLayout(*this);
    const bool moved = QMainWindow::focusNextPrevChild(next);
    scrollToFocus(*this);
    return moved;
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

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (auto* exams = findChild<ExamScreen*>()) {
        exams->pause();
    }
    delete findChild<Stage*>();
    QMainWindow::closeEvent(event);
}

} // namespace ui
