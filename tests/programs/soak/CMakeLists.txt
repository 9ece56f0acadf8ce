find_package(Threads REQUIRED)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    telemetry_test_program(soak_game SOURCES soak_game.c LINK telemetry::telemetry Threads::Threads)
endif()
