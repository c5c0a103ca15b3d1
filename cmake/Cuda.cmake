# Finds the CUDA Toolkit. Only nvcc and cuda.h are used, so the build machine's toolkit also serves a Windows build.

if(CMAKE_CROSSCOMPILING)
    find_program(CUDAToolkit_NVCC_EXECUTABLE nvcc PATHS /usr/local/cuda/bin)
    if(NOT CUDAToolkit_NVCC_EXECUTABLE)
        return()
    endif()
    file(REAL_PATH ${CUDAToolkit_NVCC_EXECUTABLE} nvcc)
    find_path(CUDAToolkit_INCLUDE_DIR cuda.h HINTS ${nvcc}/../../include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    set(CUDA_CUDART unused CACHE FILEPATH "FindCUDAToolkit insists on a runtime library")
endif()
find_package(CUDAToolkit 12 QUIET)
