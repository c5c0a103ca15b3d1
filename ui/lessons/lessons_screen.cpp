#include "ui/lessons/lessons_screen.h"

#include "app/files.h"
#include "app/lessons/lesson_file.h"
#include "app/preferences.h"
#include "sim/text.h"
#include "ui/lessons/builder_dialog.h"
#include "ui/lessons/follow_view.h"
#include "ui/print/print_dialog.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/page_slot.h"
#include "ui/widgets/text_table.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QListWidget>

namespace ui {
namespace {

using app::toQt;

/// More would push the outline out of the window.
constexpr qsizetype kLongestTitle = 120;

bool isBuiltIn(const QString& path)
{
    return path.startsWith(':');
}

} // namespace

LessonsScreen::LessonsScreen(app::Learner& learner, app::LocalGpus& gpus)
    : m_learner(&learner),
      m_gpus(&gpus),
      m_own(app::listedLessons()),
      m_banner(new Banner("lessonsMessage")),
      m_list(new QListWidget),
      m_heading(new PageSlot),
      m_outline(new TextTable(tr("Steps. Presenting starts at the one that is chosen."), "outline",
                              {{tr("Step"), 3.5}, {tr("Kind"), 8.5}, {tr("About"), 0}})),
      m_edit(makeButton({}, "editLesson", "quiet")),
      m_forget(makeButton(tr("Take off the list"), "forgetLesson", "quiet"))
{
    setObjectName("lessons");
    m_list->setObjectName("lessonList");
    m_list->setAccessibleName(tr("Lessons"));
    m_list->setProperty("role", "rows");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusProxy(m_list);
    QPushButton* create = makeButton(tr("New…"), "newLesson");
    QPushButton* browse = makeButton(tr("Open…"), "openLesson");
    QPushButton* print = makeButton(tr("Handouts and slides…"), "printLesson", "quiet");
    QPushButton* alone = makeButton(tr("Follow it"), "followLesson");
    QPushButton* start = makeButton(tr("Present (F5)"), "presentLesson", "primary");
    connect(create, &QPushButton::clicked, this, [this] { edit({.title = tr("My lesson").toStdString()}, {}); });
    connect(browse, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Open a lesson"), tr("Lessons (*.lesson);;All files (*)"),
                  [this](const QString& path) { open(path); });
    });
    connect(m_edit, &QPushButton::clicked, this, [this] { edit(m_lesson, isBuiltIn(m_path) ? QString() : m_path); });
    connect(m_forget, &QPushButton::clicked, this, [this] {
        m_own.removeAll(m_path);
        app::setLessonListed(m_path, false);
        open(app::builtInLessonFiles().first());
    });
    connect(print, &QPushButton::clicked, this, [this] { (new PrintDialog(m_lesson, this))->open(); });
    connect(alone, &QPushButton::clicked, this, &LessonsScreen::follow);
    connect(start, &QPushButton::clicked, this, &LessonsScreen::present);
    connect(m_list, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { choose(item->data(Qt::UserRole).toString()); });
    connect(m_outline, &TextTable::doubleClicked, this, &LessonsScreen::present);
    connect(m_outline, &TextTable::rowChosen, start, [start](int step) {
        start->setText(step == 0 ? tr("Present (F5)") : tr("Present from %1 (F5)").arg(step));
    });
    m_needSteps = {m_edit, print, alone, start};
    connect(&learner, &app::Learner::replaced, this, &LessonsScreen::stopFollowing);

    QFrame* left = makeFrame("card", column({{m_list, 1}, row({create, browse, nullptr, m_forget})}, 0.7), 1.1);
    QFrame* right = makeFrame(
        "card", column({m_banner, m_heading, {m_outline, 1}, row({m_edit, print, nullptr, alone, start})}, 0.7), 1.4);
    left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_browser = makeGroup(row({{left, 36}, {right, 64}}, 0.8));
    setLayout(column({m_browser}));
    open(app::builtInLessonFiles().first());
}

void LessonsScreen::open(const QString& path)
{
    stopFollowing();
    const QString whole = QFileInfo(path).absoluteFilePath();
    choose(whole);
    if (m_path == whole && !isBuiltIn(whole) && !m_lesson.steps.empty() && !m_own.contains(whole)) {
        m_own << whole;
        app::setLessonListed(whole, true);
    }
    listLessons();
}

void LessonsScreen::listLessons()
{
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const QString& path : app::builtInLessonFiles() + m_own) {
        const QString title = toQt(app::lessonTitle(path));
        auto* item = new QListWidgetItem(title.isEmpty() ? QFileInfo(path).fileName() : title, m_list);
        item->setData(Qt::UserRole, path);
        if (path == m_path) {
            m_list->setCurrentItem(item);
        }
    }
}

void LessonsScreen::choose(const QString& path)
{
    if (m_banner->attempt([&] { m_lesson = app::loadLesson(path, m_learner->library()); })) {
        m_path = path;
    } else if (m_own.contains(path)) {
        // It stays on the list, since its drive may only be unplugged.
        m_lesson = {.title = QFileInfo(path).fileName().toStdString()};
        m_path = path;
    }
    showLesson();
}

void LessonsScreen::showLesson()
{
    QBoxLayout* page = column(
        {new Label("hero", toQt(m_lesson.title).left(kLongestTitle), "lessonHeadline"),
         new Label("small", tr("%1 · about %2 · %3")
                                .arg(toQt(sim::counted(std::ssize(m_lesson.steps), "step")),
                                     toQt(sim::counted(app::minutesOf(m_lesson), "minute")),
                                     isBuiltIn(m_path) ? tr("model-written") : QDir::toNativeSeparators(m_path)))},
        0.7);
    if (!m_lesson.summary.empty()) {
        page->insertWidget(1, new Label("stem", toQt(m_lesson.summary).left(3 * kLongestTitle)));
    }
    if (const std::vector<std::string> damage = app::damageIn(m_lesson); !damage.empty()) {
        // The outline has each damaged step's own reason.
        const QString text = tr("Part of this lesson could not be read, and the rest is whole. Mend it in a text "
                                "editor, or remove the step.\n%1%2")
                                 .arg(toQt(damage.front()),
                                      damage.size() > 1 ? tr("\n…and %1 more.").arg(damage.size() - 1) : QString());
        page->addWidget(makeFrame("banner", row({new Label("body", text, "damage")}), 0.8));
    }
    m_heading->setPage(makeGroup(page));
    std::vector<std::array<QString, 3>> rows{{QString(), tr("Title"), toQt(m_lesson.title)}};
    for (const app::Step& step : m_lesson.steps) {
        rows.push_back({QString::number(rows.size()), app::kindOf(step), toQt(app::nameOf(step))});
    }
    m_outline->setRows(m_lesson.steps.empty() ? 0 : rows.size(),
                       [rows](int row, int column) { return rows.at(row).at(column); });
    m_edit->setText(isBuiltIn(m_path) ? tr("Edit a copy…") : tr("Edit…"));
    m_forget->setVisible(!isBuiltIn(m_path));
    for (QPushButton* button : std::as_const(m_needSteps)) {
        button->setEnabled(!m_lesson.steps.empty());
    }
}

void LessonsScreen::edit(const app::Lesson& lesson, const QString& path)
{
    auto* builder = new BuilderDialog(*m_learner, *m_gpus, lesson, path, this);
    connect(builder, &BuilderDialog::saved, this, &LessonsScreen::open);
    // It closes together with a dialog of its own, and a window manager may then leave the keyboard with no window.
    connect(builder, &QDialog::finished, this, &QWidget::activateWindow, Qt::QueuedConnection);
    builder->open();
}

void LessonsScreen::follow()
{
    stopFollowing();
    m_following = new FollowView(*m_learner, m_lesson, *m_gpus);
    connect(m_following, &FollowView::closed, this, &LessonsScreen::stopFollowing);
    m_browser->hide();
    layout()->addWidget(m_following);
    m_following->show();
    setFocusProxy(m_following);
    setFocus();
}

void LessonsScreen::stopFollowing()
{
    if (FollowView* old = std::exchange(m_following, nullptr)) {
        setFocusProxy(m_list);
        old->hide();
        old->deleteLater();
        m_browser->show();
        setFocus();
    }
}

void LessonsScreen::present()
{
    if (!m_lesson.steps.empty()) {
        emit presentRequested(app::presentedSteps(m_lesson),
                              m_following != nullptr ? m_following->position() : m_outline->currentIndex().row());
    }
}

void LessonsScreen::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(m_following == nullptr && pressOnEnter(*event, *m_browser));
}

} // namespace ui
