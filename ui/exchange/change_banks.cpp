#include "ui/exchange/change_banks.h"

#include "app/own_banks/bank_store.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/slow_work.h"

namespace ui {
namespace {

void writeBanks(app::Learner& learner, Banner* banner,
                const std::function<void(const QString& folder, QDate today)>& write, const std::function<void()>& done)
{
    const auto change = std::make_shared<app::Learner::Change>();
    startWork({Banner::tr("Updating your banks…"),
               [=, &learner, place = learner.library().place(), today = learner.today()](const app::Progress&) {
                   write(place.ownFolder, today);
                   *change = learner.prepareToUse(std::make_shared<const app::Library>(place));
               },
               [=] {
                   (*change)();
                   if (done) {
                       done();
                   }
               }},
              banner);
}

} // namespace

void changeBanks(app::Learner& learner, Banner* banner, const std::function<app::BankChange()>& change,
                 const std::function<void()>& done)
{
    writeBanks(
        learner, banner, [change](const QString& folder, QDate today) { app::applyChange(folder, change(), today); },
        done);
}

void undoBankChange(app::Learner& learner, Banner* banner, const std::function<void()>& done)
{
    writeBanks(learner, banner, app::undoLastChange, done);
}

} // namespace ui
