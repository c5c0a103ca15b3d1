#include "ui/widgets/banner.h"

#include <QAccessible>

namespace ui {

Banner::Banner(const char* name) : m_message(new Label("body", {}, name))
{
    QPushButton* dismiss = makeButton(tr("Dismiss"), "dismiss", "quiet");
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    m_message->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setLayout(row({makeFrame("banner", row({{m_message, 1}, dismiss}), 0.6)}));
    hide();
}

void Banner::say(const QString& message)
{
    m_message->setPlain(message.endsWith('.') ? message : message + '.');
    show();
    QAccessibleEvent alert(m_message, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

bool Banner::attempt(const std::function<void()>& action, const QString& lead)
{
    try {
        hide();
        action();
        return true;
    } catch (const std::runtime_error& error) {
        say(lead + error.what());
        return false;
    }
}

} // namespace ui
