# Only refitting needs Eigen, so the tests build without it.
find_package(Eigen3 3.4 QUIET NO_MODULE)
if(NOT Eigen3_FOUND)
    message(STATUS "Building without headroom-fit-speed: Eigen 3.4 was not found")
    return()
endif()

add_executable(headroom-fit-speed fit.cpp main.cpp)
set_target_properties(headroom-fit-speed PROPERTIES AUTOMOC OFF)
target_link_libraries(headroom-fit-speed PRIVATE headroom_sim Eigen3::Eigen)
target_compile_definitions(headroom-fit-speed PRIVATE HEADROOM_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
