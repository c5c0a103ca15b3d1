# Settings that every target shares.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(MSVC)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/W4;/utf-8>")
else()
    # Only the probes gain from -O3, and they ask for it.
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
add_compile_definitions(HEADROOM_VERSION="${PROJECT_VERSION}")

# Precompiled headers halve a build, but hide missing includes and stop clang-tidy, so only some presets use them.
function(precompile target)
    if(HEADROOM_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <optional> <ranges> <set>
                                  <fmt/format.h> <QDateTime> <QDir> <QRegularExpression> ${ARGN})
    endif()
endfunction()

# For code that takes many times longer to optimize once it is instrumented.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(UNOPTIMIZED_IF_SANITIZED -O0)
endif()
