#include "ui/profile/profile_menu.h"

#include "app/preferences.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/slow_work.h"

#include <QDir>
#include <QLineEdit>
#include <algorithm>

namespace ui {
namespace {

QString progressFiles()
{
    return ProfileMenu::tr("Headroom progress (*.sqlite)");
}

} // namespace

ProfileMenu::ProfileMenu(app::Learner& learner, Banner* banner, QWidget* parent)
    : QMenu(parent), m_learner(&learner), m_banner(banner)
{
    connect(this, &QMenu::aboutToShow, this, &ProfileMenu::fill);
}

void ProfileMenu::fill()
{
    clear();
    for (const QString& name : app::profileNames()) {
        const QString mark = name == m_learner->name() ? "✓ " : "";
        addAction(mark + QString(name).replace('&', "&&"), this, [this, name] { switchTo(name); });
    }
    addAction(tr("New profile…"), this, &ProfileMenu::askForName);
    addSeparator();
    addAction(tr("Export progress…"), this, [this] {
        askToSave(parentWidget(), tr("Export progress"), tr("%1 - progress").arg(m_learner->name()), progressFiles(),
                  [this](const QString& path) { exportTo(path); });
    })->setEnabled(m_learner->saving());
    addAction(tr("Restore progress…"), this, &ProfileMenu::askToRestore)->setEnabled(m_learner->saving());
    addAction(tr("Export history as CSV…"), this, [this] {
        askToSave(parentWidget(), tr("Export history"), tr("%1 - history").arg(m_learner->name()), tr("CSV (*.csv)"),
                  [this](const QString& path) {
                      startWork({tr("Exporting…"),
                                 [this, path](const app::Progress&) { m_learner->exportHistory(path); }, [] {}},
                                m_banner);
                  });
    })->setEnabled(!m_learner->problem());
}

void ProfileMenu::switchTo(const QString& name)
{
    app::setLastProfile(name);
    load([this, name] { return m_learner->prepareToOpen(name); });
}

void ProfileMenu::goOnWithoutSaving()
{
    load([this] { return m_learner->prepareNotToSave(); });
}

void ProfileMenu::load(const std::function<app::Learner::Change()>& prepare)
{
    const auto change = std::make_shared<app::Learner::Change>();
    startWork({tr("Reading your progress…"), [=](const app::Progress&) { *change = prepare(); },
               [change] { std::exchange(*change, {})(); }},
              m_banner);
}

void ProfileMenu::exportTo(const QString& path)
{
    const auto remind = [this] {
        if (std::ranges::any_of(m_learner->library().entries(), &app::Entry::own)) {
            inform(parentWidget(), tr("Your progress is exported, but your own questions are not in that file. To move "
                                      "them too, choose Export under Questions."));
        }
    };
    startWork({tr("Exporting…"), [this, path](const app::Progress&) { m_learner->exportProgress(path); }, remind},
              m_banner);
}

void ProfileMenu::askForName()
{
    auto* dialog = new Dialog(tr("New profile"), parentWidget());
    auto* name = new QLineEdit;
    name->setObjectName("profileName");
    name->setAccessibleName(tr("Name"));
    auto* banner = new Banner("profileMessage");
    QPushButton* create = makeButton(tr("Create"), "create", "primary");
    create->setDefault(true);
    connect(create, &QPushButton::clicked, this, [=, this] {
        if (banner->attempt([&] { switchTo(app::checkedNewProfileName(name->text())); })) {
            dialog->accept();
        }
    });
    dialog->setContent(column({new Label("muted", tr("Each profile has its own answers, notes and plan.")),
                               captioned(tr("Name"), name), banner}),
                       {dialog->makeCloseButton(tr("Cancel")), create});
    dialog->open();
    name->setFocus();
}

void ProfileMenu::askToRestore()
{
    askToOpen(parentWidget(), tr("Restore progress"), progressFiles(), [this](const QString& path) {
        confirm(parentWidget(),
                tr("Replace this profile's progress with that in %1? The present file is kept aside.")
                    .arg(QDir::toNativeSeparators(path)),
                tr("Restore"), [this, path] { restore(path); });
    });
}

void ProfileMenu::restore(const QString& source)
{
    load([this, source] {
        return [this, replace = m_learner->prepareToRestore(source)] {
            if (const QString aside = replace(); !aside.isEmpty()) {
                inform(parentWidget(), tr("The earlier file is kept as %1.").arg(QDir::toNativeSeparators(aside)));
            }
        };
    });
}

} // namespace ui
