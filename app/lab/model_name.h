#pragma once

#include "sim/model/model.h"

#include <QString>

namespace app {

/// What to call the model whose config was read from `path`. A config says nothing of its model's name, so this is the
/// file's, its folder's or its repository's. Where those say nothing either, as in Downloads, it is the family and
/// size.
std::string modelName(const QString& path, const sim::Model& model);

} // namespace app
