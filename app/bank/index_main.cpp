// Writes the index of the built-in bank to the file that is named. The build compiles that into the window.

#include "app/bank/bank.h"
#include "app/bank/library_index.h"

#include <QFile>

#include <iostream>

int main(int argc, char** argv)
try {
    const QString path = argc == 2 ? QFile::decodeName(argv[1]) : QString();
    QFile::remove(path);
    app::indexFiles(app::bankFiles(app::kBuiltInBank), {}, path);
    return QFile::exists(path) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
