#pragma once

#include "app/lessons/lesson.h"
#include "app/measure/local_gpus.h"
#include "app/study/learner.h"
#include "ui/widgets/dialog.h"

class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace ui {

class Banner;
class PageSlot;
class RulesForm;
class SheetView;

/// Picks, orders and words a lesson's steps, and saves them as one file.
class BuilderDialog : public Dialog {
    Q_OBJECT

public:
    /// `path` is empty for a lesson that has no file of the user's yet.
    BuilderDialog(app::Learner& learner, app::LocalGpus& gpus, app::Lesson lesson, QString path, QWidget* parent);

    /// Asks first if there are unsaved changes.
    void reject() override;

signals:
    void saved(const QString& path);

private:
    struct Box {
        QPlainTextEdit* text;
        Label* caption;
        QWidget* group;
    };

    struct Removed {
        app::Step step;
        int place;
    };

    QWidget* makeStepList(app::LocalGpus& gpus);
    QWidget* makeEditor();
    void add(const std::vector<app::Step>& steps);
    void shift(int by);
    void remove();
    void putBack();
    void listSteps(int current);
    void showStep();
    void reword();
    void save(const QString& path);

    app::Learner* m_learner;
    app::Lesson m_lesson;
    QString m_path;
    std::vector<Removed> m_removed; ///< The latest last.
    bool m_changed = false;
    QLineEdit* m_title;
    QLineEdit* m_summary;
    QListWidget* m_steps;
    Label* m_length;
    QPushButton* m_up;
    QPushButton* m_down;
    QPushButton* m_remove;
    QPushButton* m_putBack;
    std::map<std::string, Box> m_boxes;
    PageSlot* m_rulesSlot;
    RulesForm* m_rules = nullptr; ///< Of the challenge on show.
    SheetView* m_preview;
    Banner* m_banner;
    QList<QWidget*> m_needValidWords; ///< Disabled while a text is refused, so that it is not lost.
};

} // namespace ui
