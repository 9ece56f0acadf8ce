telemetry_test_program(upload_game SOURCES upload_game.c LINK telemetry::upload)

if(NOT WIN32)
    add_library(test_server STATIC server.c)
    telemetry_warnings(test_server)
    target_include_directories(test_server INTERFACE .)
    target_link_libraries(test_server PUBLIC telemetry_internal)
endif()
