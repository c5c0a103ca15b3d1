# Settings that every target shares.

set(oldest_gcc 16)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(oldest_gcc 15) # The newest packaged cross-compiler.
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_gcc)
    message(FATAL_ERROR "Headroom needs GCC ${oldest_gcc} or later, and ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Name one in CXX, and delete ${PROJECT_BINARY_DIR}.")
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Only the probes gain from -O3, and they ask for it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
if(LINUX)
    add_link_options(LINKER:--as-needed)
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
add_compile_definitions(HEADROOM_VERSION="${PROJECT_VERSION}")

# Precompiled headers halve a build. They hide missing includes, so clang-tidy reads each file without them.
function(precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <optional> <ranges> <set>
                              <fmt/format.h> <QDateTime> <QDir> <QRegularExpression> ${ARGN})
endfunction()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(SANITIZED TRUE)
    # For code that takes many times longer to optimize once it is instrumented.
    set(UNOPTIMIZED_IF_SANITIZED -O0)
endif()

# For a program that goes to Linux machines, whose own C++ library may be older than this compiler's. The copy is
# hidden, so Qt keeps to the system's, and no stream may pass between the two.
function(carry_cxx_library target)
    if(LINUX AND NOT SANITIZED)
        target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
    endif()
endfunction()
