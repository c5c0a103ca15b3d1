# The real CUDA probe and GPU benchmark, on a stand-in driver that runs the kernels' source under AddressSanitizer.
find_package(Boost 1.74 REQUIRED COMPONENTS context)
set(CMAKE_AUTOMOC OFF)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/bin)
set(HEADROOM_EMULATED_DIR ${folder} PARENT_SCOPE)

list(TRANSFORM HEADROOM_KERNELS REPLACE ".+" "${PROJECT_SOURCE_DIR}/cuda/kernels/\\0.cu" OUTPUT_VARIABLE kernels)

# A copy of the GEMV kernels with one bug, which HEADROOM_EMULATED_FAULT=<name> selects.
function(plant name right wrong)
    set(original ${PROJECT_SOURCE_DIR}/cuda/kernels/gemv.cu)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
    file(READ ${original} source)
    string(REPLACE "${right}" "${wrong}" planted "${source}")
    if(planted STREQUAL source)
        message(FATAL_ERROR "gemv.cu no longer holds \"${right}\", where the bug ${name} is planted")
    endif()
    file(CONFIGURE OUTPUT ${name}.cu CONTENT "#define HEADROOM_PLANTED \"${name}\"\n@planted@" @ONLY)
    set(kernels ${kernels} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu PARENT_SCOPE)
endfunction()
plant(bad-index "arguments.tiles - 1)" "arguments.tiles)")
plant(no-barrier "barrier()" "")
plant(no-wait "awaitEarlierKernels()" "")
set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)

add_library(emulated_driver SHARED driver.cpp machine.cpp ${kernels})
set_target_properties(emulated_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_compile_definitions(emulated_driver PRIVATE HEADROOM_EMULATED)
target_compile_options(emulated_driver PRIVATE -O1 -g1)
set_source_files_properties(driver.cpp ${kernels} PROPERTIES COMPILE_OPTIONS -fsanitize=address)
target_link_libraries(emulated_driver PRIVATE Boost::context)
# Linking the stand-in makes the launcher's dlopen find it, even where a real driver is installed.
target_link_options(emulated_driver PUBLIC -fsanitize=address LINKER:--no-as-needed)

add_library(emulated_cublas SHARED cublas.cpp)
set_target_properties(emulated_cublas PROPERTIES OUTPUT_NAME cublas SOVERSION ${CUDAToolkit_VERSION_MAJOR})
foreach(library emulated_driver emulated_cublas)
    target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(${library} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endforeach()

add_executable(emulated_probe ${PROJECT_SOURCE_DIR}/cuda/main.cpp)
set_target_properties(emulated_probe PROPERTIES OUTPUT_NAME headroom-probe-cuda RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_libraries(emulated_probe PRIVATE headroom_cuda emulated_driver)

add_executable(emulated_bench $<TARGET_OBJECTS:gpu_bench>)
set_target_properties(emulated_bench PROPERTIES OUTPUT_NAME headroom-gpu-bench RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_libraries(emulated_bench PRIVATE headroom_cuda kernel_cases emulated_driver emulated_cublas)
