telemetry_test_program(upload_game SOURCES upload_game.c LINK telemetry::upload)
