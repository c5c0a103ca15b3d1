find_package(tomlplusplus 3.3 REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
# For imports: old encodings, HTML, Markdown and the zip around a workbook.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core5Compat)
find_package(LibXml2 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(UCHARDET_INCLUDE_DIR uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)
find_library(MD4C_HTML_LIBRARY md4c-html REQUIRED)
find_library(MD4C_LIBRARY md4c REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)

add_library(headroom_app STATIC
    bank/bank.cpp
    bank/bank_rules.cpp
    bank/blueprint.cpp
    bank/check.cpp
    bank/claims.cpp
    bank/figures.cpp
    bank/item_rules.cpp
    bank/library.cpp
    bank/library_index.cpp
    bank/own_file.cpp
    bank/question_reader.cpp
    bank/question_writer.cpp
    bank/trial.cpp
    bank/words.cpp
    csv_rows.cpp
    drills/cache_drills.cpp
    drills/calculation.cpp
    drills/drill.cpp
    drills/metric_drills.cpp
    drills/speed_drills.cpp
    drills/training_drills.cpp
    drills/weight_drills.cpp
    exchange/aiken_reader.cpp
    exchange/anki_reader.cpp
    exchange/decoding.cpp
    exchange/delimited.cpp
    exchange/export_file.cpp
    exchange/export_moodle.cpp
    exchange/export_tables.cpp
    exchange/extras.cpp
    exchange/formats.cpp
    exchange/gift_reader.cpp
    exchange/import_file.cpp
    exchange/import_plan.cpp
    exchange/moodle_reader.cpp
    exchange/number_format.cpp
    exchange/own_format.cpp
    exchange/reading.cpp
    exchange/rich_text.cpp
    exchange/sheet_columns.cpp
    exchange/sheet_keys.cpp
    exchange/sheet_reader.cpp
    exchange/workbook.cpp
    exchange/xml_elements.cpp
    exchange/zip_archive.cpp
    files.cpp
    job.cpp
    lab/chart_data.cpp
    lab/lab_file.cpp
    lab/lab_session.cpp
    lab/scenario_file.cpp
    lab/scenario_table.cpp
    lab/serve_comparison.cpp
    lab/model_name.cpp
    lab/settings.cpp
    lab/workload_file.cpp
    lessons/challenge.cpp
    lessons/chart.cpp
    lessons/handout.cpp
    lessons/lesson.cpp
    lessons/lesson_builder.cpp
    lessons/lesson_check.cpp
    lessons/lesson_file.cpp
    lessons/presentation.cpp
    lessons/self_study.cpp
    lessons/slide.cpp
    lessons/step_reader.cpp
    markdown.cpp
    measure/local_gpus.cpp
    measure/measurer.cpp
    measure/probe_run.cpp
    measure/result_file.cpp
    own_banks/bank_change.cpp
    own_banks/bank_store.cpp
    own_banks/draft.cpp
    preferences.cpp
    program_folder.cpp
    progress/backups.cpp
    progress/history_file.cpp
    progress/log_file.cpp
    progress/profile.cpp
    progress/study_day.cpp
    progress/written_time.cpp
    reference/glossary.cpp
    reference/manual.cpp
    reference/primer.cpp
    study/attempt.cpp
    study/exam.cpp
    study/exam_paper.cpp
    study/exam_sitting.cpp
    study/fsrs.cpp
    study/learner.cpp
    study/plan.cpp
    study/progress_charts.cpp
    study/readiness.cpp
    study/round.cpp
    study/selection.cpp
    study/statistics.cpp
    study/study_record.cpp
    study/wording.cpp
    table.cpp
    toml_fields.cpp
    toml_library.cpp)
set_target_properties(headroom_app PROPERTIES AUTOMOC ON)
precompile(headroom_app)
target_link_libraries(headroom_app PUBLIC headroom_sim Qt6::Core Qt6::Sql PRIVATE ${CSV_LIBRARY})
target_include_directories(headroom_app SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(headroom_app PRIVATE TOML_HEADER_ONLY=0)
target_link_libraries(headroom_app PRIVATE Qt6::Core5Compat LibXml2::LibXml2 ${UCHARDET_LIBRARY} ${MD4C_HTML_LIBRARY}
                                           ${MD4C_LIBRARY} ${MINIZIP_LIBRARY} ZLIB::ZLIB)
target_include_directories(headroom_app SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${UCHARDET_INCLUDE_DIR})

file(GLOB_RECURSE questions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/questions/*.toml
     ${PROJECT_SOURCE_DIR}/resources/primers/*.toml ${PROJECT_SOURCE_DIR}/resources/lessons/*.lesson)
qt_add_resources(headroom_app questions PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources OPTIONS --no-compress
    FILES ${questions} ${PROJECT_SOURCE_DIR}/resources/import-template.xlsx)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(headroom_app manual PREFIX / BASE ${PROJECT_SOURCE_DIR} OPTIONS --no-compress FILES ${manual})

add_executable(headroom-index EXCLUDE_FROM_ALL bank/index_main.cpp)
target_link_libraries(headroom-index PRIVATE headroom_app)

add_executable(headroom-cli
    cli/bank_commands.cpp
    cli/exchange_commands.cpp
    cli/main.cpp
    cli/measure_commands.cpp
    cli/output.cpp
    cli/progress_command.cpp
    cli/question_json.cpp
    cli/serve_command.cpp
    cli/simulate_commands.cpp
    cli/train_command.cpp)
target_link_libraries(headroom-cli PRIVATE headroom_app CLI11::CLI11)
