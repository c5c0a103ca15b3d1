#pragma once

#include <QString>

namespace app {

/// The folder that holds this program. Unlike Qt's, it answers on any thread, before there is an application object.
QString programFolder();

} // namespace app
