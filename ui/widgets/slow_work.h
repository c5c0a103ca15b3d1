#pragma once

#include "app/job.h"

namespace ui {

class Banner;

struct SlowWork {
    QString title; ///< "Exporting…"
    /// Runs on a thread. If it reports its progress, it can be cancelled.
    std::function<void(const app::Progress&)> work;
    std::function<void()> done;
};

/// Returns at once. Until the work ends the window takes no input, and after a moment a dialog shows the progress.
/// The banner gives any failure.
void startWork(const SlowWork& slow, Banner* banner);

} // namespace ui
