include(../cmake/TelemetryCatalogue.cmake)
file(GLOB TELEMETRY_INCLUDE_DIRS ../core/include ../sinks/include ../sinks/*/include
     ../bindings/*/include)
telemetry_generator_sources(${PROJECT_SOURCE_DIR} "${TELEMETRY_INCLUDE_DIRS}")

# A game that makes no typed events needs no jansson.
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
if(TELEMETRY_BUILD_TOOLS OR TELEMETRY_BUILD_TESTS)
    find_package(Jansson REQUIRED)
else()
    find_package(Jansson QUIET)
endif()
if(NOT Jansson_FOUND)
    return()
endif()

add_subdirectory(generator EXCLUDE_FROM_ALL)
if(NOT CMAKE_CROSSCOMPILING)
    add_executable(telemetry::generate ALIAS telemetry_generate)
endif()

# What the tools link: that code, with files and the built-in catalogue.
add_library(telemetry_catalogue STATIC EXCLUDE_FROM_ALL src/load.c)
telemetry_strict(telemetry_catalogue)
telemetry_embed(telemetry_catalogue built_in_catalogue events.json)
target_link_libraries(telemetry_catalogue PUBLIC telemetry_catalogue_code telemetry_internal)
