# Benchmarks. They report ratios measured side by side, and are never part of the tests.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(HEADROOM_QT)
    add_executable(bench_empty_window empty_window.cpp)
    target_include_directories(bench_empty_window PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(bench_empty_window PRIVATE Qt6::Widgets)
    add_executable(bench_first_paint first_paint.cpp)
    target_link_libraries(bench_first_paint PRIVATE headroom_ui)
    if(LINUX) # It writes a workbook, and the Windows build of minizip only reads.
        add_executable(bench_import import_bench.cpp)
        target_link_libraries(bench_import PRIVATE headroom_app)
    endif()
    add_executable(bench_cli cli_bench.cpp)
    target_include_directories(bench_cli PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(bench_cli PRIVATE Qt6::Widgets fmt::fmt-header-only)
    target_compile_definitions(bench_cli PRIVATE HEADROOM_CLI="$<TARGET_FILE:headroom-cli>")
    add_dependencies(bench_cli headroom-cli headroom-probe-cpu)
    add_executable(bench_soak soak_bench.cpp)
    target_link_libraries(bench_soak PRIVATE headroom_ui headroom_probe)
    target_compile_definitions(bench_soak PRIVATE HEADROOM_BIN="${PROJECT_BINARY_DIR}/bin")
    add_dependencies(bench_soak headroom-probe-cpu)
    add_executable(bench_window window_bench.cpp)
    target_link_libraries(bench_window PRIVATE headroom_ui)
    add_dependencies(bench_window bench_empty_window bench_first_paint)
    add_executable(bench_study study_bench.cpp)
    target_link_libraries(bench_study PRIVATE headroom_ui)
    add_dependencies(bench_study bench_first_paint)
    add_executable(bench_present present_bench.cpp)
    target_link_libraries(bench_present PRIVATE headroom_ui)
    target_compile_definitions(bench_present PRIVATE HEADROOM_BENCH_DATA="${CMAKE_CURRENT_SOURCE_DIR}")
endif()

add_executable(bench_cpu cpu_bench.cpp)
target_link_libraries(bench_cpu PRIVATE headroom_cpu kernel_cases)

set(HEADROOM_GGML_INCLUDE "" CACHE PATH "ggml's headers, to benchmark the CPU kernels beside it")
set(HEADROOM_GGML_BACKEND "" CACHE FILEPATH "A libggml-cpu-*.so with libggml-base.so beside it")
if(HEADROOM_GGML_BACKEND)
    get_filename_component(folder ${HEADROOM_GGML_BACKEND} DIRECTORY)
    target_sources(bench_cpu PRIVATE ggml_peer.cpp)
    target_compile_definitions(bench_cpu PRIVATE HEADROOM_GGML)
    target_compile_options(bench_cpu PRIVATE -idirafter ${HEADROOM_GGML_INCLUDE})
    target_link_libraries(bench_cpu PRIVATE ${HEADROOM_GGML_BACKEND} ${folder}/libggml-base.so)
endif()

if(CUDAToolkit_FOUND AND LINUX)
    add_library(gpu_bench OBJECT gpu/cublas_peer.cpp gpu/gpu_bench.cpp)
    target_link_libraries(gpu_bench PUBLIC headroom_cuda kernel_cases PRIVATE CLI11::CLI11)

    # The folder to copy to a GPU's machine. Its programs need only glibc and the driver.
    set(kit ${PROJECT_BINARY_DIR}/gpu-kit)
    add_executable(headroom-gpu-bench EXCLUDE_FROM_ALL)
    target_link_libraries(headroom-gpu-bench PRIVATE gpu_bench)
    add_executable(kit_probe EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/cuda/main.cpp)
    target_link_libraries(kit_probe PRIVATE headroom_cuda)
    set_target_properties(kit_probe PROPERTIES OUTPUT_NAME headroom-probe-cuda)
    foreach(program headroom-gpu-bench kit_probe)
        set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${kit} BUILD_RPATH $ORIGIN)
        target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc -s)
    endforeach()
    file(REAL_PATH ${OpenMP_gomp_LIBRARY} openmp)
    add_custom_target(gpu-kit
        COMMAND ${CMAKE_COMMAND} -E copy gpu/prove gpu/torch_peers.py ${kit}
        COMMAND ${CMAKE_COMMAND} -E copy ${openmp} ${kit}/libgomp.so.1
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        DEPENDS headroom-gpu-bench kit_probe)
endif()
