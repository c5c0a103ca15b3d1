#pragma once

#include "app/lessons/lesson.h"
#include "app/measure/local_gpus.h"
#include "app/study/learner.h"
#include "ui/widgets/controls.h"

class QListWidget;

namespace ui {

class Banner;
class FollowView;
class PageSlot;
class TextTable;

/// The built-in lessons and the user's own: to present, follow, print or edit.
class LessonsScreen : public QWidget {
    Q_OBJECT

public:
    LessonsScreen(app::Learner& learner, app::LocalGpus& gpus);

    /// Chooses a lesson, which joins the list. If it cannot be read, says why and changes nothing.
    void open(const QString& path);
    void follow();
    /// From the step that is being followed, or else from the one chosen in the outline.
    void present();

signals:
    void presentRequested(const std::vector<app::Step>& steps, std::size_t first);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listLessons();
    void choose(const QString& path);
    void showLesson();
    void edit(const app::Lesson& lesson, const QString& path);
    void stopFollowing();

    app::Learner* m_learner;
    app::LocalGpus* m_gpus;
    app::Lesson m_lesson;
    QString m_path;
    QStringList
        m_own; ///< The user's files on the list. The preferences may not be writable, so they are kept here too.
    Banner* m_banner;
    QListWidget* m_list;
    PageSlot* m_heading;
    TextTable* m_outline;
    QList<QPushButton*> m_needSteps;
    QPushButton* m_edit;
    QPushButton* m_forget;
    QWidget* m_browser = nullptr;
    FollowView* m_following = nullptr;
};

} // namespace ui
