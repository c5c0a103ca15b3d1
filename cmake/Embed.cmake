# embed_file(<target> <file> <function>) compiles a file into a target that cannot use Qt resources.
# The target declares `std::string_view <function>();` in the namespace `embedded`.

if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    file(WRITE ${OUTPUT}
         "#include <string_view>\n"
         "alignas(16) static const unsigned char data[] = {${bytes}};\n"
         "namespace embedded {\n"
         "std::string_view ${NAME}() { return {reinterpret_cast<const char*>(data), sizeof data}; }\n"
         "}\n")
    return()
endif()

function(embed_file target file name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -DNAME=${name}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
