#pragma once

#include <QApplication>
#include <QTimer>

#include <cstdlib>

/// Ends the process as soon as its first frame is on screen.
class QuitOnPaint : public QObject {
public:
    QuitOnPaint() { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint) {
            QTimer::singleShot(0, [] { std::_Exit(0); });
        }
        return false;
    }
};
