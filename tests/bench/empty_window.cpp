// The yardstick for start-up: an empty Qt window.

#include "tests/bench/quit_on_paint.h"

#include <QMainWindow>
#include <QScreen>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QuitOnPaint quit;
    QMainWindow window;
    window.resize(window.screen()->availableSize() * 0.85);
    window.show();
    return QApplication::exec();
}
