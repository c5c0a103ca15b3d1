#pragma once

#include "ui/widgets/controls.h"

#include <functional>

namespace ui {

/// Says what went wrong, in place and without stopping the user. Hidden until then.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const char* name);

    void say(const QString& message);
    /// Runs `action`. If it throws, shows its message after `lead` and returns false.
    bool attempt(const std::function<void()>& action, const QString& lead = {});

private:
    Label* m_message;
};

} // namespace ui
