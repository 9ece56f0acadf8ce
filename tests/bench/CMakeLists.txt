if(WIN32 OR CMAKE_CROSSCOMPILING)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(telemetry-bench ${sources})
telemetry_warnings(telemetry-bench)
target_include_directories(telemetry-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ..)
target_compile_definitions(telemetry-bench PRIVATE BENCH_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           BENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(telemetry-bench PRIVATE telemetry_internal PkgConfig::JANSSON m)

list(FILTER sources INCLUDE REGEX "/subject_[a-z_]+\\.c$")
list(TRANSFORM sources REPLACE ".*/subject_([a-z_]+)\\.c$" "SUBJECT(\\1)\n")
string(JOIN "" subjects ${sources})
file(CONFIGURE OUTPUT subjects.inc CONTENT "${subjects}")

# Programs that the subjects start.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    get_filename_component(folder ${part} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
