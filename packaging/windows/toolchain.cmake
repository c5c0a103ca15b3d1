# Cross-compiles for 64-bit Windows, with the compiler and the libraries that build-libraries provides.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

get_filename_component(windows_libraries ${CMAKE_CURRENT_LIST_DIR}/../../build/windows-libraries ABSOLUTE)
set(CMAKE_C_COMPILER ${windows_libraries}/compiler/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${windows_libraries}/compiler/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${windows_libraries}/compiler/bin/x86_64-w64-mingw32-windres)
# Windows 10. The compiler's headers default to 8.1.
add_compile_definitions(_WIN32_WINNT=0x0A00)

set(CMAKE_FIND_ROOT_PATH ${windows_libraries}/prefix ${windows_libraries}/compiler/x86_64-w64-mingw32/sysroot/usr)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# moc and rcc are the build machine's.
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/x86_64-linux-gnu/cmake CACHE PATH "")
