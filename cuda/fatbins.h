#pragma once

#include <string_view>

namespace cuda {

/// The compiled code of a file in cuda/kernels, such as "gemv".
std::string_view fatbin(std::string_view file);

} // namespace cuda
