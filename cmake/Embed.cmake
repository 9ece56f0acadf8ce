# telemetry_embed(target name files...) compiles files into a target. It makes "name.h", with
#     const embedded_file name[];
# which lists them in the order given and ends with a NULL name.

if(CMAKE_SCRIPT_MODE_FILE)
    set(arrays "")
    set(rows "")
    foreach(path IN LISTS FILES)
        get_filename_component(file_name ${path} NAME)
        string(MAKE_C_IDENTIFIER "file_${file_name}" array)
        file(READ ${path} hex HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
        string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
        string(APPEND rows "    {\"${file_name}\", (const char *)${array}, sizeof ${array} - 1},\n")
    endforeach()
    file(WRITE ${OUTPUT}
         "#include \"${NAME}.h\"\n${arrays}const embedded_file ${NAME}[] = {\n${rows}    {0}};\n")
    return()
endif()

function(telemetry_embed target name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/][^:]" OUTPUT_VARIABLE files)
    file(CONFIGURE OUTPUT ${folder}/${name}.h CONTENT [[
#include <stddef.h>
#ifndef EMBEDDED_FILE_DEFINED
#define EMBEDDED_FILE_DEFINED
typedef struct embedded_file {
    const char *name;
    const char *text; // Terminated
    size_t size;
} embedded_file;
#endif
extern const embedded_file @name@[];
]] @ONLY)
    add_custom_command(OUTPUT ${folder}/${name}.c
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -DOUTPUT=${folder}/${name}.c
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.c)
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
