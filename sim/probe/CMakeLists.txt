# What both probes share: making problems, checking results, timing, and the command line.
if(LINUX) # The probes carry this compiler's OpenMP runtime.
    find_library(OpenMP_gomp_LIBRARY libgomp.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(headroom_probe STATIC
    attention_problem.cpp
    block_allocator.cpp
    gemv_problem.cpp
    $<IF:$<PLATFORM_ID:Windows>,host_memory_windows.cpp,host_memory_linux.cpp>
    probe_main.cpp
    run.cpp
    scaling.cpp
    timing.cpp)
target_link_libraries(headroom_probe PUBLIC headroom_sim OpenMP::OpenMP_CXX PRIVATE CLI11::CLI11)
# Lets GCC vectorize the plain loops that make and pack data.
target_compile_options(headroom_probe PUBLIC -O3 -fno-trapping-math)
