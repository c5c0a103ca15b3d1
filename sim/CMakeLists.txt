add_library(headroom_sim STATIC
    catalogue.cpp
    custom_gpu.cpp
    deployments.cpp
    explain/advice.cpp
    explain/arithmetic.cpp
    explain/summary.cpp
    explain/verdict.cpp
    field_makers.cpp
    fields.cpp
    form.cpp
    json_fields.cpp
    kv_cache.cpp
    limits.cpp
    make_it_fit.cpp
    measure/experiment.cpp
    measure/finding.cpp
    measure/local_gpu.cpp
    measure/operation.cpp
    measure/operations/gemv.cpp
    measure/operations/paged_kv.cpp
    measure/report.cpp
    measure/request.cpp
    memory.cpp
    model/config.cpp
    model/custom.cpp
    model/family_readers.cpp
    model/stored_format.cpp
    model/tensors.cpp
    precision.cpp
    serve/pool.cpp
    serve/server.cpp
    serve/serving_fields.cpp
    serve/setup.cpp
    serve/traffic.cpp
    speed.cpp
    speed_schedule.cpp
    step.cpp
    sweep.cpp
    text.cpp
    train/explain.cpp
    train/layout.cpp
    train/training.cpp
    train/training_fields.cpp
    weights.cpp)
embed_file(headroom_sim ${PROJECT_SOURCE_DIR}/resources/catalogue/models.json modelCatalogue)
embed_file(headroom_sim ${PROJECT_SOURCE_DIR}/resources/catalogue/gpus.json gpuCatalogue)
target_include_directories(headroom_sim PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(headroom_sim PUBLIC nlohmann_json::nlohmann_json fmt::fmt-header-only)

add_subdirectory(probe)
add_subdirectory(cpu)
