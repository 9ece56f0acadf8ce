find_package(Threads REQUIRED)

# One program for each library, all on the same driver.
function(add_contestant name source)
    telemetry_test_program(bench_emit_${name} SOURCES ${source} LINK bench_emit_driver ${ARGN})
    add_dependencies(telemetry-bench bench_emit_${name})
endfunction()

add_library(bench_emit_driver OBJECT driver.c)
telemetry_warnings(bench_emit_driver)
target_link_libraries(bench_emit_driver PUBLIC Threads::Threads)

add_contestant(telemetry telemetry.c telemetry::telemetry)
telemetry_add_catalogue(bench_emit_telemetry events.json)

include(CheckLanguage)
check_language(CXX)
if(TELEMETRY_SANITIZE OR NOT CMAKE_CXX_COMPILER)
    return()
endif()
enable_language(CXX)

find_path(QUILL_INCLUDE_DIR quill/Backend.h
          HINTS ENV TELEMETRY_TOOLS ${PROJECT_SOURCE_DIR}/.tools PATH_SUFFIXES include)
if(QUILL_INCLUDE_DIR)
    add_contestant(quill quill.cpp)
    target_include_directories(bench_emit_quill SYSTEM PRIVATE ${QUILL_INCLUDE_DIR})
endif()

find_package(spdlog QUIET)
if(spdlog_FOUND)
    add_contestant(spdlog spdlog.cpp spdlog::spdlog)
endif()
