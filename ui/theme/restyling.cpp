#include "ui/theme/restyling.h"

#include <QApplication>
#include <QPointer>
#include <QStyle>
#include <QTimerEvent>
#include <QWidget>

#include <algorithm>

namespace ui {
namespace {

/// About 3 ms of work.
constexpr int kHiddenWidgetsATurn = 40;

/// Polishes every widget once, parents before their children, and then deletes itself.
class Restyling : public QObject {
public:
    Restyling() : QObject(qApp)
    {
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (window->parentWidget() == nullptr) {
                m_stale << window;
                std::ranges::copy(window->findChildren<QWidget*>(), std::back_inserter(m_stale));
            }
        }
        startTimer(0);
    }

    void restyle(int mostHidden)
    {
        m_stale.removeIf([&mostHidden](const QPointer<QWidget>& widget) {
            if (widget.isNull()) {
                return true;
            }
            if (!widget->isVisible() && --mostHidden < 0) {
                return false;
            }
            widget->style()->polish(widget);
            QEvent change(QEvent::StyleChange);
            QApplication::sendEvent(widget, &change);
            return true;
        });
    }

protected:
    void timerEvent(QTimerEvent* event) override
    {
        restyle(kHiddenWidgetsATurn);
        if (m_stale.isEmpty()) {
            killTimer(event->timerId());
            deleteLater();
        }
    }

private:
    QList<QPointer<QWidget>> m_stale;
};

} // namespace

void changeStyleSheet(const QString& sheet)
{
    static QPointer<Restyling> underWay;
    delete underWay;
    // For a new sheet, Qt polishes each widget that it remembers once for every ancestor. This makes it forget them.
    QApplication::style()->unpolish(qApp);
    qApp->setStyleSheet(sheet);
    underWay = new Restyling;
    underWay->restyle(0);
}

} // namespace ui
