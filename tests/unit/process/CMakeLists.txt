# These fork, send signals and look into /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

telemetry_unit_tests(${CMAKE_DL_LIBS})
telemetry_add_catalogue(test_deaths ${PROJECT_SOURCE_DIR}/catalogue/events.json)
telemetry_add_catalogue(test_random_kills steps.json)
target_link_options(test_stuck_disk PRIVATE LINKER:--wrap=tlm_file_write_at)

add_library(game_module MODULE game_module.c)
telemetry_warnings(game_module)
target_include_directories(game_module PRIVATE $<TARGET_PROPERTY:telemetry,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(test_unloading game_module telemetry_shared)
target_compile_definitions(test_unloading PRIVATE GAME_MODULE="$<TARGET_FILE:game_module>"
                           SHARED_LIBRARY="$<TARGET_FILE:telemetry_shared>")
