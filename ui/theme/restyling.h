#pragma once

class QString;

namespace ui {

/// Sets the application's style sheet. What is on show follows at once, and the rest in the next few turns of the
/// event loop.
void changeStyleSheet(const QString& sheet);

} // namespace ui
