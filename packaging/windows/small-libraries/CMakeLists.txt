# libcsv and minizip, which have no CMake build of their own, and zlib, whose own needs files that Debian leaves out.
cmake_minimum_required(VERSION 4.4)
project(SmallLibraries LANGUAGES C)

add_library(csv STATIC ${CSV_SOURCE}/libcsv.c)
install(FILES ${CSV_SOURCE}/csv.h TYPE INCLUDE)

file(GLOB zlib_sources ${ZLIB_SOURCE}/*.c)
add_library(z STATIC ${zlib_sources})
target_include_directories(z PUBLIC ${ZLIB_SOURCE})
install(FILES ${ZLIB_SOURCE}/zconf.h ${ZLIB_SOURCE}/zlib.h TYPE INCLUDE)

add_library(minizip STATIC ${MINIZIP_SOURCE}/ioapi.c ${MINIZIP_SOURCE}/unzip.c)
target_link_libraries(minizip PRIVATE z)
install(FILES ${MINIZIP_SOURCE}/ioapi.h ${MINIZIP_SOURCE}/unzip.h DESTINATION include/minizip)

install(TARGETS csv minizip z)
