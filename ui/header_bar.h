#pragma once

#include <QFrame>

#include <map>

class QMenu;
class QPushButton;

namespace ui {

/// The screens that the header leads to, in its order.
enum class Tab { Today, Practice, Exam, Progress, Questions, Lab, Lessons };

/// The tabs, the reference, the profile, the theme and Help.
class HeaderBar : public QFrame {
    Q_OBJECT

public:
    explicit HeaderBar(QMenu* profiles);

    void setCurrent(Tab tab);
    void setProfile(const QString& name, bool saving);
    /// During an exam, nothing else can be reached.
    void setLocked(bool locked);

signals:
    void chosen(Tab tab);

private:
    void setDark(bool dark);

    std::map<Tab, QPushButton*> m_tabs;
    QPushButton* m_reference;
    QPushButton* m_profile;
    QPushButton* m_theme;
    QPushButton* m_help;
    Tab m_current = Tab::Today;
};

} // namespace ui
