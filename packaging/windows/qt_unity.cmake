# Compiles Qt's large modules a dozen files at a time, which Qt 6.4 has no option for.

function(headroom_group_qt_sources)
    # These define names that clash with their neighbours'. Other Qt features would shift the groups.
    set(alone
        qglobal qlogging removed_api qmetaobjectbuilder qurlquery qstring qcborstreamreader qcborstreamwriter
        qpixmapcache qpkmhandler qplatformintegrationfactory qwindowsfontengine qwindowsysteminterface qsqltablemodel
        qaccessiblewidgets qdialog qerrormessage qfiledialog qinputdialog qmessagebox qsidebar qtoolbarextension
        qtoolbarlayout qtoolbarseparator qtoolbox qtoolbutton qwidgettextcontrol qwindowspointerhandler)
    foreach(target Core Gui Widgets Sql Test QWindowsIntegrationPlugin Charts)
        if(NOT TARGET ${target})
            continue()
        endif()
        get_target_property(imported ${target} IMPORTED)
        if(imported)
            continue()
        endif()
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP AUTOGEN_ORIGIN_DEPENDS OFF)
        get_target_property(folder ${target} SOURCE_DIR)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "qrc_|3rdparty|qtextmarkdown")
        set(index 0)
        foreach(source IN LISTS sources)
            get_filename_component(name ${source} NAME_WE)
            get_filename_component(path ${source} ABSOLUTE BASE_DIR ${folder})
            math(EXPR group "${index} / 12")
            math(EXPR index "${index} + 1")
            if(NOT name IN_LIST alone)
                set_source_files_properties(${path} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
            endif()
        endforeach()
    endforeach()
endfunction()

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    cmake_language(DEFER CALL headroom_group_qt_sources)
endif()
