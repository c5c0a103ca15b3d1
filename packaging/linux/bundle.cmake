# cmake -DFOLDER=... -P bundle.cmake copies into FOLDER/lib what the programs and plugins in FOLDER need, and prints
# where each came from.

# Every desktop has these, and they must match its drivers, fonts and services.
set(system
    "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z|png16|fontconfig|freetype|harfbuzz)\\.so"
    "^lib(glib|gobject|dbus|X11|wayland)" "^libxcb\\.so")

file(GLOB programs ${FOLDER}/bin/headroom*)
file(GLOB_RECURSE plugins ${FOLDER}/plugins/*.so)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins} PRE_EXCLUDE_REGEXES ${system}
     RESOLVED_DEPENDENCIES_VAR libraries)
file(MAKE_DIRECTORY ${FOLDER}/lib)
foreach(library IN LISTS libraries)
    get_filename_component(name ${library} NAME)
    if(EXISTS /usr/lib/x86_64-linux-gnu/${name}) # Debian's, where a GCC from elsewhere has a copy too.
        set(library /usr/lib/x86_64-linux-gnu/${name})
    endif()
    file(REAL_PATH ${library} source)
    file(COPY_FILE ${source} ${FOLDER}/lib/${name})
    execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${source})
endforeach()
