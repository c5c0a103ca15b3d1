#pragma once

#include "app/study/learner.h"
#include "ui/widgets/banner.h"

#include <QMenu>

namespace ui {

/// Switches between profiles, and exports and restores the one that is open.
class ProfileMenu : public QMenu {
    Q_OBJECT

public:
    ProfileMenu(app::Learner& learner, Banner* banner, QWidget* parent);

    void askToRestore();
    /// From a file or, if that is empty, afresh. It says where the old progress went.
    void restore(const QString& source);

private:
    void fill();
    void switchTo(const QString& name);
    void exportTo(const QString& path);
    void askForName();

    app::Learner* m_learner;
    Banner* m_banner;
};

} // namespace ui
