if(TARGET sample_game)
    telemetry_test_program(frame_times SOURCES frame_times.c LINK sample_game)
    add_dependencies(telemetry-bench frame_times)
endif()
