telemetry_test_program(puppet_game SOURCES puppet_game.c LINK telemetry::telemetry)
