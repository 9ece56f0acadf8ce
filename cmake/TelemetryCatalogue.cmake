# telemetry_add_catalogue(target file) generates telemetry_events.h from a catalogue, again whenever
# the file changes, and puts it on the include path of the target and of what links the target.

set(TELEMETRY_GENERATOR "" CACHE FILEPATH "A telemetry-generate that runs on this machine")

# Adds the target telemetry_host_generate, which builds `program` with this machine's own compiler.
function(telemetry_add_host_generator program)
    get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ABSOLUTE)
    get_filename_component(folder "${program}" DIRECTORY)
    file(GLOB sources "${root}/catalogue/src/*" "${root}/catalogue/generator/*")

    set(cross_settings CC CFLAGS CPPFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH
        PKG_CONFIG PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
    list(TRANSFORM cross_settings PREPEND --unset=)
    set(host_cmake "${CMAKE_COMMAND}" -E env ${cross_settings} "${CMAKE_COMMAND}")
    add_custom_command(OUTPUT "${program}"
        COMMAND ${host_cmake} -S "${root}/catalogue/generator" -B "${folder}"
                -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
                --log-level=WARNING --no-warn-unused-cli
        COMMAND ${host_cmake} --build "${folder}" --target telemetry_generate
        COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${program}"
        DEPENDS ${sources} COMMENT "Building telemetry-generate for this machine" VERBATIM)
    add_custom_target(telemetry_host_generate DEPENDS "${program}")
endfunction()

function(telemetry_add_catalogue target file)
    if(TELEMETRY_GENERATOR)
        set(program "${TELEMETRY_GENERATOR}")
    elseif(TARGET telemetry::generate AND NOT CMAKE_CROSSCOMPILING)
        set(program $<TARGET_FILE:telemetry::generate>)
    else()
        set(program "${CMAKE_BINARY_DIR}/telemetry-host/telemetry-generate")
        if(CMAKE_HOST_WIN32)
            string(APPEND program .exe)
        endif()
        set(builder telemetry_host_generate)
        if(NOT TARGET ${builder})
            telemetry_add_host_generator("${program}")
        endif()
    endif()

    get_filename_component(file "${file}" ABSOLUTE)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_events")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${folder}/telemetry_events.h"
        COMMAND "${program}" "${file}" "${folder}/telemetry_events.h"
        DEPENDS "${file}" "${program}" ${builder} VERBATIM)
    add_custom_target(${target}_events DEPENDS "${folder}/telemetry_events.h")
    add_dependencies(${target} ${target}_events)

    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
    else()
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    endif()
endfunction()
