#pragma once

#include "app/own_banks/bank_change.h"
#include "app/study/learner.h"

namespace ui {

class Banner;

/// These return at once. They write on a thread and read the banks again, and then the learner takes the new library
/// and `done` runs. The banner gives any failure.
void changeBanks(app::Learner& learner, Banner* banner, const std::function<app::BankChange()>& change,
                 const std::function<void()>& done = {});
void undoBankChange(app::Learner& learner, Banner* banner, const std::function<void()>& done);

} // namespace ui
