#pragma once

#include "app/lessons/presentation.h"
#include "ui/present/slide_view.h"
#include "ui/widgets/controls.h"

class QComboBox;

namespace ui {

/// The teacher's own screen: what the room sees, what comes next, the key, the notes, a clock and the sliders.
class PresenterView : public QWidget {
    Q_OBJECT

public:
    explicit PresenterView(app::Presentation& presentation);

    [[nodiscard]] SlideView& now() const { return *m_now; }
    [[nodiscard]] SlideView& next() const { return *m_next; }

    /// While covered, it shows nothing that the room may not see yet.
    void setCovered(bool covered);
    [[nodiscard]] bool covered() const { return m_cover->isVisibleTo(this); }
    void listScreens(const QList<QScreen*>& screens, const QScreen* audience);
    void refresh();
    void showClock();

signals:
    /// A button stands for a key of the clicker or the keyboard.
    void pressed(Qt::Key key);
    void audienceScreenChosen(int index);

private:
    QPushButton* makeKeyButton(const QString& text, const char* name, Qt::Key key, const char* role = nullptr);
    QLayout* makeCounts();

    app::Presentation* m_presentation;
    SlideView* m_now;
    SlideView* m_next;
    Label* m_place;
    Label* m_clock;
    Label* m_nextTitle;
    Label* m_key;
    Label* m_notes;
    Label* m_hint;
    QComboBox* m_screens;
    QPushButton* m_discuss;
    QList<QPushButton*> m_counts;
    QWidget* m_private = nullptr;
    QWidget* m_cover = nullptr;
};

} // namespace ui
