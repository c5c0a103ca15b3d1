add_library(headroom_ui STATIC
    blocks/blocks_tab.cpp
    blocks/pool_map.cpp
    charts/bar_panel.cpp
    charts/budget_chart.cpp
    charts/chart_view.cpp
    charts/drawing.cpp
    charts/picture_file.cpp
    charts/roofline_chart.cpp
    charts/sweep_chart.cpp
    editor/editor_dialog.cpp
    editor/question_form.cpp
    editor/text_box.cpp
    exam/exam_screen.cpp
    exam/result_view.cpp
    exam/sitting_view.cpp
    exchange/bank_bar.cpp
    exchange/banks_dialog.cpp
    exchange/change_banks.cpp
    exchange/columns_page.cpp
    exchange/export_dialog.cpp
    exchange/import_dialog.cpp
    exchange/import_preview.cpp
    header_bar.cpp
    help/help_dialog.cpp
    lab/budget_tab.cpp
    lab/deployments_dialog.cpp
    lab/field_slider.cpp
    lab/figures_dialog.cpp
    lab/form_dialog.cpp
    lab/lab_menu.cpp
    lab/lab_panel.cpp
    lab/lab_tab.cpp
    lab/memory_tab.cpp
    lab/pickers.cpp
    lab/remedies_dialog.cpp
    lab/settings_dialog.cpp
    lab/slider_grid.cpp
    lab/speed_tab.cpp
    lab/training_tab.cpp
    lab/verdict_view.cpp
    lab/working_view.cpp
    lessons/builder_dialog.cpp
    lessons/follow_view.cpp
    lessons/lessons_card.cpp
    lessons/lessons_screen.cpp
    lessons/rules_form.cpp
    lessons/sheet_view.cpp
    lessons/step_pickers.cpp
    main_window.cpp
    measure/measure_tab.cpp
    measure/report_view.cpp
    practice/filter_bar.cpp
    practice/practice_screen.cpp
    present/chart_strips.cpp
    present/presenter_view.cpp
    present/slide_pages.cpp
    present/slide_strips.cpp
    present/slide_view.cpp
    present/slider_slot.cpp
    present/stage.cpp
    present/stage_keys.cpp
    present/strips.cpp
    print/pdf_file.cpp
    print/print_dialog.cpp
    profile/profile_menu.cpp
    profile/trouble_screen.cpp
    progress/point_chart.cpp
    progress/progress_screen.cpp
    progress/rank_chart.cpp
    progress/time_chart.cpp
    questions/question_list.cpp
    questions/questions_screen.cpp
    reference/reference_dialog.cpp
    screen.cpp
    start_up.cpp
    study/answer_keys.cpp
    study/exhibit_view.cpp
    study/option_card.cpp
    study/question_tools.cpp
    study/question_view.cpp
    study/round_summary.cpp
    study/study_screen.cpp
    theme/page_style.cpp
    theme/restyling.cpp
    theme/theme.cpp
    theme/tokens.cpp
    today/date_box.cpp
    today/goals_form.cpp
    today/today_screen.cpp
    widgets/banner.cpp
    widgets/controls.cpp
    widgets/dialog.cpp
    widgets/keyboard.cpp
    widgets/page_slot.cpp
    widgets/slow_work.cpp
    widgets/text_table.cpp)
set_target_properties(headroom_ui PROPERTIES AUTOMOC ON)
target_compile_options(headroom_ui PRIVATE ${UNOPTIMIZED_IF_SANITIZED})
precompile(headroom_ui <QApplication> <QBoxLayout> <QChartView> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QPushButton>)
target_compile_options(headroom_ui PRIVATE ${UNOPTIMIZED_IF_SANITIZED})
target_link_libraries(headroom_ui PUBLIC headroom_app Qt6::Widgets Qt6::Charts)

set(resources ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(headroom_ui look PREFIX / BASE ${resources} OPTIONS --no-compress
    FILES ${resources}/fonts/Inter-Regular.otf ${resources}/fonts/Inter-SemiBold.otf ${resources}/theme/style.qss
          ${resources}/fonts/JetBrainsMono-Regular.ttf ${resources}/theme/arrow.png ${resources}/theme/tick.png
          ${resources}/assumptions.md ${resources}/icon/headroom.png)

# This spares the very first launch the indexing of the bank. Only a native build can run the program that writes it.
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    set(index ${CMAKE_CURRENT_BINARY_DIR}/questions.index)
    add_custom_command(OUTPUT ${index} COMMAND headroom-index ${index} DEPENDS headroom-index)
    qt_add_resources(headroom_ui index PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} OPTIONS --no-compress FILES ${index})
endif()

add_executable(headroom WIN32 main.cpp)
target_link_libraries(headroom PRIVATE headroom_ui)
