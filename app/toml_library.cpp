// toml++ is compiled in, because it writes to streams: a shared copy would use another C++ library than the program's.
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
