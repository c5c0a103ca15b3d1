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

    // These return at once, and the record is replaced when the profile has been read.
    void switchTo(const QString& name);
    void goOnWithoutSaving();
    void askToRestore();
    /// From a file or, if that is empty, afresh. It says where the old progress went.
    void restore(const QString& source);

private:
    void fill();
    /// Runs one of the learner's `prepare` functions on a thread, and then its change.
    void load(const std::function<app::Learner::Change()>& prepare);
    void exportTo(const QString& path);
    void askForName();

    app::Learner* m_learner;
    Banner* m_banner;
};

} // namespace ui
