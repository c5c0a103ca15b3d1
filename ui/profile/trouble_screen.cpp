#include "ui/profile/trouble_screen.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/profile/profile_menu.h"
#include "ui/widgets/page_slot.h"

#include <utility>

namespace ui {

TroubleScreen::TroubleScreen(app::Learner& learner, ProfileMenu* profiles)
    : Screen(learner, "trouble"), m_profiles(profiles), m_slot(new PageSlot)
{
    setLayout(centred(column({m_slot, nullptr})));
}

void TroubleScreen::refresh()
{
    const auto& problem = learner().problem();
    if (!problem) {
        return;
    }
    const std::array headlines{tr("This profile is in use"), tr("Your progress file is damaged"),
                               tr("Your progress is from a newer Headroom"), tr("Progress cannot be saved")};
    QBoxLayout* page = column({new Label("hero", headlines.at(std::to_underlying(problem->cause())), "headline"),
                               new Label("body", problem->what(), "cause")},
                              0.9);
    QBoxLayout* buttons = row({});
    const auto offer = [&](const QString& text, const char* name, const std::function<void()>& action) {
        QPushButton* button = makeButton(text, name, buttons->isEmpty() ? "primary" : nullptr);
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
    };
    QString advice = tr(
        "Nothing has been changed. You can also choose another profile at the top right, or use the Lab and Lessons.");
    if (problem->cause() == app::StoreError::Cause::Damaged) {
        advice = tr("There is no automatic backup that can be read. Whatever you choose, the damaged file is kept.");
        if (const auto& backup = learner().soundBackup()) {
            advice = tr("The backup of %1 holds %2. Whatever you choose, the damaged file is kept.")
                         .arg(app::longDate(backup->day),
                              app::toQt(sim::counted(static_cast<sim::Count>(backup->answers), "answer")));
            offer(tr("Restore the backup"), "restoreBackup",
                  [this, path = backup->path] { m_profiles->restore(path); });
        }
        offer(tr("Restore from a file…"), "restoreFile", [this] { m_profiles->askToRestore(); });
        offer(tr("Start afresh"), "startAfresh", [this] { m_profiles->restore({}); });
    } else {
        if (problem->cause() == app::StoreError::Cause::InUse) {
            advice.prepend(tr("Close the other one, and try again. "));
        }
        offer(tr("Try again"), "tryAgain", [this] { m_profiles->switchTo(learner().name()); });
    }
    offer(tr("Go on without saving"), "withoutSaving", [this] { m_profiles->goOnWithoutSaving(); });
    buttons->addStretch();
    page->addWidget(new Label("muted", advice, "advice"));
    page->addLayout(buttons);
    m_slot->setPage(makeFrame("card", page, 1.4));
}

} // namespace ui
