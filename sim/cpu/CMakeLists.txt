find_package(hwy 1.0 REQUIRED)

add_library(headroom_cpu STATIC
    append_kernel.cpp
    attention_kernel.cpp
    attention_workload.cpp
    cpu_device.cpp
    cpu_workload.cpp
    gemv_kernel.cpp
    gemv_workload.cpp
    read_kernel.cpp)
target_link_libraries(headroom_cpu PUBLIC headroom_probe hwy::hwy)
# The kernels need at least four lanes, so the fallback is Highway's emulated vector rather than its scalar.
target_compile_definitions(headroom_cpu PUBLIC HWY_WANT_AVX3_DL HWY_BROKEN_EMU128=0 HWY_DISABLED_TARGETS=HWY_SSSE3)
# These two passes gather a loop's products before adding them, which spills AVX2's 16 registers.
set_source_files_properties(gemv_kernel.cpp PROPERTIES COMPILE_OPTIONS "-fno-tree-reassoc;-fno-tree-ter")
if(SANITIZED) # Once instrumented, it takes many times longer to optimize fully.
    set_source_files_properties(attention_kernel.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()
if(MINGW)
    target_compile_options(headroom_cpu PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

add_executable(headroom-probe-cpu main.cpp)
target_link_libraries(headroom-probe-cpu PRIVATE headroom_cpu)
