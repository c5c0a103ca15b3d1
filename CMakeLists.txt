cmake_minimum_required(VERSION 4.4)
project(Headroom VERSION 0.3.0 DESCRIPTION "Study and teach for NVIDIA's NCP-GENL exam" LANGUAGES CXX)

option(HEADROOM_QT "Build the window and the command line; without it, only the probes" ON)
option(HEADROOM_CUDA "Build the CUDA probe if a CUDA Toolkit is found" ON)
option(HEADROOM_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)

find_package(CLI11 2 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_subdirectory(sim)

if(HEADROOM_CUDA)
    include(cmake/Cuda.cmake)
endif()
if(CUDAToolkit_FOUND)
    add_subdirectory(cuda)
else()
    message(STATUS "Building without CUDA: measurements will run on the CPU")
endif()

if(HEADROOM_QT)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql Widgets Charts)
    add_subdirectory(app)
    add_subdirectory(ui)
    # What a user runs, without the tests.
    add_custom_target(programs DEPENDS headroom headroom-cli headroom-probe-cpu)
    if(CUDAToolkit_FOUND)
        add_dependencies(programs headroom-probe-cuda)
    endif()
endif()

add_subdirectory(packaging)

if(HEADROOM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
