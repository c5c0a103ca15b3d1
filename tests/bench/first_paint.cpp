// Headroom's start-up, as far as the first question on screen.

#include "app/bank/bank.h"
#include "tests/bench/quit_on_paint.h"
#include "ui/main_window.h"

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QuitOnPaint quit;
    ui::MainWindow window(app::builtInBank().questions, 1);
    window.show();
    return QApplication::exec();
}
