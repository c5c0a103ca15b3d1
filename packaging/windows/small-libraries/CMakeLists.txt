# libcsv and minizip, which have no CMake build of their own.
cmake_minimum_required(VERSION 4.4)
project(SmallLibraries LANGUAGES C)

add_library(csv STATIC ${CSV_SOURCE}/libcsv.c)
install(FILES ${CSV_SOURCE}/csv.h TYPE INCLUDE)

find_package(ZLIB REQUIRED)
add_library(minizip STATIC ${MINIZIP_SOURCE}/ioapi.c ${MINIZIP_SOURCE}/unzip.c)
target_link_libraries(minizip PRIVATE ZLIB::ZLIB)
install(FILES ${MINIZIP_SOURCE}/ioapi.h ${MINIZIP_SOURCE}/unzip.h DESTINATION include/minizip)

install(TARGETS csv minizip)
