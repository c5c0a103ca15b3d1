add_library(kernel_cases STATIC support/kernel_cases.cpp)
target_link_libraries(kernel_cases PUBLIC headroom_probe)
add_subdirectory(bench)
if(NOT HEADROOM_QT)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

add_library(headroom_testing INTERFACE)
target_link_libraries(headroom_testing INTERFACE headroom_sim Qt6::Test)
target_compile_definitions(headroom_testing INTERFACE HEADROOM_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# Tests are quicker to run unoptimized than to optimize.
target_compile_options(headroom_testing INTERFACE -O0)

# Each <folder>/<name>_test.cpp is one Qt Test program, <folder>_<name>_test.
function(add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;RUNS")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        set(test ${folder}_${name})
        add_executable(${test} ${source})
        set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                                 AUTOGEN_ORIGIN_DEPENDS OFF)
        target_link_libraries(${test} PRIVATE headroom_testing ${arg_LINK})
        if(NOT first)
            set(first ${test})
            precompile(${test} <QTest> <QProcess> <nlohmann/json.hpp>)
        else()
            target_precompile_headers(${test} REUSE_FROM ${first})
        endif()
        if(arg_RUNS)
            add_dependencies(${test} ${arg_RUNS})
        endif()
        add_test(NAME ${test} COMMAND ${test})
        set_tests_properties(${test} PROPERTIES TIMEOUT 600
                             ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_DISABLE_STACK_DUMP=1")
    endforeach()
endfunction()

add_tests(sim)
add_tests(probe LINK headroom_cpu kernel_cases)

# Tests that start programs find the real ones, and stand-ins that misbehave, through these definitions.
add_library(program_paths INTERFACE)
target_compile_definitions(program_paths INTERFACE HEADROOM_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                   HEADROOM_FAULTY_PROBE="$<TARGET_FILE:faulty_probe>"
                                                   HEADROOM_STORE_WRITER="$<TARGET_FILE:store_writer>")
add_executable(faulty_probe support/faulty_probe.cpp)
add_executable(store_writer support/store_writer.cpp)
target_link_libraries(store_writer PRIVATE headroom_app)
set_target_properties(faulty_probe store_writer PROPERTIES AUTOMOC OFF
                                                           RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(programs faulty_probe store_writer headroom-probe-cpu)

if(CUDAToolkit_FOUND AND LINUX)
    add_subdirectory(cuda/emulator)
    target_compile_definitions(program_paths INTERFACE HEADROOM_EMULATED_BIN="${HEADROOM_EMULATED_DIR}")
    list(APPEND programs emulated_probe)
    add_tests(cuda LINK headroom_cuda kernel_cases emulated_driver program_paths RUNS emulated_probe emulated_bench)
endif()
add_tests(app LINK headroom_app program_paths RUNS ${programs})
add_tests(cli LINK program_paths RUNS ${programs} headroom-cli headroom)
add_tests(ui LINK headroom_ui program_paths RUNS ${programs})
add_subdirectory(fit)

# tests/fuzz/run links this with libFuzzer. Here it is only kept compiling, and linted.
add_library(import_fuzzer OBJECT fuzz/import_fuzzer.cpp)
set_target_properties(import_fuzzer PROPERTIES AUTOMOC OFF)
target_link_libraries(import_fuzzer PRIVATE headroom_app)
