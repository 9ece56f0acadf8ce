# The catalogue's code and the generator, which need only jansson. This folder is also a project
# by itself, which a cross build configures again for the machine that builds.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    cmake_minimum_required(VERSION 3.21)
    project(telemetry_generate LANGUAGES C)
    include(../../cmake/Compile.cmake)
    list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/../../cmake)
    find_package(Jansson REQUIRED)
    # An expression keeps a generator of several configurations from adding a folder.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_BINARY_DIR}>)
endif()
get_filename_component(root ../.. ABSOLUTE)
file(GLOB include_dirs ${root}/core/include ${root}/sinks/include ${root}/sinks/*/include
     ${root}/adapters/*/include ${root}/bindings/*/include)

# Generated names must keep clear of the library's, so those are read from its headers.
list(TRANSFORM include_dirs APPEND /telemetry/* OUTPUT_VARIABLE patterns)
file(GLOB headers CONFIGURE_DEPENDS ${patterns})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(names "")
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "(telemetry|TELEMETRY)_[A-Za-z0-9_]+" found "${text}")
    list(APPEND names ${found})
endforeach()
list(REMOVE_DUPLICATES names)
list(JOIN names "\",\n    \"" names)
file(CONFIGURE OUTPUT library_names.h @ONLY
     CONTENT "static const char *const library_names[] = {\n    \"@names@\",\n    0};\n")

telemetry_sources(sources ../src/*.c)
list(FILTER sources EXCLUDE REGEX "/load\\.c$")
add_library(telemetry_catalogue_code OBJECT EXCLUDE_FROM_ALL ${sources})
telemetry_strict(telemetry_catalogue_code)
target_include_directories(telemetry_catalogue_code PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
                           PUBLIC ../src ${root}/core/src ${root}/core/include)
target_link_libraries(telemetry_catalogue_code PUBLIC Jansson::Jansson)

set(sources allocator.c escape.c number.c text.c)
list(TRANSFORM sources PREPEND ${root}/core/src/base/)
add_executable(telemetry_generate EXCLUDE_FROM_ALL main.c ${sources})
set_target_properties(telemetry_generate PROPERTIES OUTPUT_NAME telemetry-generate)
telemetry_strict(telemetry_generate)
target_sources(telemetry_generate PRIVATE $<TARGET_OBJECTS:telemetry_catalogue_code>)
target_include_directories(telemetry_generate PRIVATE
                           $<TARGET_PROPERTY:telemetry_catalogue_code,INTERFACE_INCLUDE_DIRECTORIES>)

# It runs on machines that have no jansson, from the NuGet package.
cmake_path(GET Jansson_LIBRARY PARENT_PATH folder)
if(EXISTS ${folder}/libjansson.a)
    target_link_libraries(telemetry_generate PRIVATE ${folder}/libjansson.a)
else()
    target_link_libraries(telemetry_generate PRIVATE Jansson::Jansson)
endif()
