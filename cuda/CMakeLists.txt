# nvcc builds only the kernels, as fatbins. The host code is plain C++ that needs nothing but cuda.h.

# Machine code for each family from Turing on, and PTX for cards that come later.
set(architectures 75 80 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100 120)
endif()
set(code_flags -gencode=arch=compute_90,code=compute_90)
foreach(architecture IN LISTS architectures)
    list(APPEND code_flags -gencode=arch=compute_${architecture},code=sm_${architecture})
endforeach()

# nvcc stops at C++20, and CUDA 13.0 at GCC 15, which only preprocesses the kernels.
find_program(HEADROOM_CUDA_HOST_COMPILER NAMES g++-12 g++-13 g++-14 g++-15)
if(HEADROOM_CUDA_HOST_COMPILER)
    list(APPEND code_flags -ccbin=${HEADROOM_CUDA_HOST_COMPILER})
endif()

# A register spill is a warning, and so an error in CI.
set(warning_flags -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
    list(APPEND warning_flags -Werror=all-warnings)
endif()

add_library(headroom_cuda STATIC
    attention_workload.cpp
    buffer.cpp
    context.cpp
    cuda_workload.cpp
    driver.cpp
    gemv_layout.cpp
    gemv_workload.cpp)
target_include_directories(headroom_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(headroom_cuda PUBLIC headroom_probe ${CMAKE_DL_LIBS})

set(HEADROOM_KERNELS append attention gemv merge read CACHE INTERNAL "The files in cuda/kernels")
foreach(kernel IN LISTS HEADROOM_KERNELS)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${kernel}.cu)
    set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/${kernel}.fatbin)
    add_custom_command(
        OUTPUT ${fatbin}
        COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -fatbin -std=c++20 ${code_flags} -Xfatbin=-compress-all
                ${warning_flags}
                -I${PROJECT_SOURCE_DIR} -MD -MF ${fatbin}.d -o ${fatbin} ${source}
        DEPENDS ${source}
        DEPFILE ${fatbin}.d
        VERBATIM)
    embed_file(headroom_cuda ${fatbin} ${kernel}Fatbin)
    string(APPEND declarations "std::string_view ${kernel}Fatbin();\n")
    string(APPEND entries "{\"${kernel}\", embedded::${kernel}Fatbin()},")
endforeach()
configure_file(fatbins.cpp.in fatbins.cpp @ONLY)
target_sources(headroom_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/fatbins.cpp)

add_executable(headroom-probe-cuda main.cpp)
target_link_libraries(headroom-probe-cuda PRIVATE headroom_cuda)
