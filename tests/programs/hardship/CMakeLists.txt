if(NOT WIN32)
    telemetry_test_program(full_disk_game SOURCES full_disk_game.c LINK telemetry::telemetry)
endif()
telemetry_test_program(local_game SOURCES local_game.c LINK telemetry::telemetry)
