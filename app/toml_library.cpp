// toml++ is compiled in, because it writes to streams: a shared copy would use another C++ library than the program's.
#define TOML_IMPLEMENTATION
// Its assertions are off in every build, as they are in a release: one fails on a bad key, which it goes on to report.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
